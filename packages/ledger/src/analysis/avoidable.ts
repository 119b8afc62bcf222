import { costOf, ratesAt } from "../cost.js";
import type { ModelProfile } from "../policy.js";
import type { Step } from "../replay/bill.js";
import type { About } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";
import { entryOf } from "./sums.js";

const SHORT_CACHE_MS = 300_000;
const LONG_CACHE_MS = 3_600_000;

/** Spending that one change would have avoided. */
export interface Avoidable {
  kind: "longCache" | "shortCache" | "fastMode" | "reread" | "unusedServer";
  /** The file or server. */
  name: string;
  /** Pauses, requests, reads or conversations, by the kind. */
  count: number;
  /** Negative if the change would have cost more. */
  dollars: number;
}

export class AvoidableTotals {
  readonly #items = new Map<string, Avoidable>();

  add({ kind, name, count, dollars }: Avoidable): void {
    const item = entryOf(this.#items, `${kind} ${name}`, () => ({ kind, name, count: 0, dollars: 0 }));
    item.count += count;
    item.dollars += dollars;
  }

  list(): Avoidable[] {
    return [...this.#items.values()].sort((a, b) => b.dollars - a.dollars);
  }
}

/** Prices, over one conversation, what the user could have done without. */
export class AvoidableMeter {
  /** What one token costs if every request so far carries it, at the cached rate. */
  dollarsPerToken = 0;
  readonly #totals: AvoidableTotals;
  readonly #choosesLifetime: boolean;
  readonly #reads = new Set<string>();
  readonly #servers = new Set<string>();
  #carried: (Omit<Avoidable, "dollars"> & { tokens: number; since: number })[] = [];
  #lastTime: number | undefined;

  constructor(totals: AvoidableTotals, choosesLifetime: boolean) {
    this.#totals = totals;
    this.#choosesLifetime = choosesLifetime;
  }

  /** `standard` is the model's profile outside fast mode. */
  add(step: Step, about: About, standard: ModelProfile): void {
    const { round, profile } = step;
    const gapMs = (round.time ?? 0) - (this.#lastTime ?? round.time ?? 0);
    this.#lastTime = round.time;
    if (round.restarted) this.end();
    for (const { name, tokens } of about.servers.splice(0)) {
      const count = this.#servers.has(name) ? 0 : 1;
      this.#carried.push({ kind: "unusedServer", name, count, tokens, since: this.dollarsPerToken });
      this.#servers.add(name);
    }
    const rates = round.copied ? undefined : profile.price && ratesAt(profile.price, inputTokensOf(round.usage));
    this.dollarsPerToken += (rates?.cacheRead ?? 0) / 1e6;

    for (const { fingerprint, files, subject, resultTokens: tokens } of round.calls) {
      if (fingerprint === undefined) continue;
      if (rates && this.#reads.has(fingerprint)) {
        const name = files.join(", ") || subject;
        this.#carried.push({ kind: "reread", name, count: 1, tokens, since: this.dollarsPerToken });
      }
      this.#reads.add(fingerprint);
    }
    if (!rates) return;
    if (this.#choosesLifetime) this.#weighLifetime(step, gapMs, rates);
    if (standard !== profile && standard.price) {
      const dollars = costOf(round.usage, rates) - costOf(round.usage, standard.price);
      this.#totals.add({ kind: "fastMode", name: "", count: 1, dollars });
    }
  }

  end(): void {
    for (const { tokens, since, ...item } of this.#carried)
      this.#totals.add({ ...item, dollars: tokens * (this.dollarsPerToken - since) });
    this.#carried = [];
    this.#reads.clear();
  }

  /** The longer lifetime makes every write dearer, and bridges pauses of up to an hour. */
  #weighLifetime({ round, cache }: Step, gapMs: number, rates: ReturnType<typeof ratesAt>): void {
    const { cacheRead, cacheWrite5m, cacheWrite1h } = round.usage;
    const premium = rates.cacheWrite1h - rates.cacheWrite5m;
    const paused = gapMs > SHORT_CACHE_MS && gapMs <= LONG_CACHE_MS;
    if (cache.long) {
      const lost = paused ? cacheRead : 0;
      const saved = cacheWrite1h * premium - lost * (rates.cacheWrite5m - rates.cacheRead);
      this.#totals.add({ kind: "shortCache", name: "", count: lost > 0 ? 1 : 0, dollars: saved / 1e6 });
    } else {
      const kept = paused && cache.broken?.cause === "pause" ? Math.min(cache.broken.tokens, cacheWrite5m) : 0;
      const saved = kept * (rates.cacheWrite1h - rates.cacheRead) - cacheWrite5m * premium;
      this.#totals.add({ kind: "longCache", name: "", count: kept > 0 ? 1 : 0, dollars: saved / 1e6 });
    }
  }
}
