import type { CallKind, Opening, Round } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";

export type ItemKind = CallKind | "fixed" | "user" | "assistant" | "reasoning" | "host" | "summary";

export interface CarriedItem {
  kind: ItemKind;
  /** The file, command or pattern. Empty for kinds that have none. */
  subject: string;
  /** How many times it entered a conversation. */
  count: number;
  tokens: number;
  /** Its size times the requests that carried it. */
  carriedTokens: number;
}

/** Past twice this many subjects, the lightest are forgotten. Totals by kind stay exact. */
const KEPT_SUBJECTS = 10_000;

export class CarriedTotals {
  readonly byKind = new Map<string, CarriedItem>();
  #bySubject = new Map<string, CarriedItem>();

  add(item: CarriedItem): void {
    this.addKind({ ...item, subject: "" });
    if (item.subject) this.addSubject(item);
  }

  addKind(item: CarriedItem): void {
    addTo(this.byKind, item.kind, item);
  }

  addSubject(item: CarriedItem): void {
    addTo(this.#bySubject, `${item.kind} ${item.subject}`, item);
    if (this.#bySubject.size > 2 * KEPT_SUBJECTS) {
      this.#bySubject = new Map(this.heaviest(KEPT_SUBJECTS).map((kept) => [`${kept.kind} ${kept.subject}`, kept]));
    }
  }

  heaviest(limit: number = KEPT_SUBJECTS): CarriedItem[] {
    return [...this.#bySubject.values()].sort((a, b) => b.carriedTokens - a.carriedTokens).slice(0, limit);
  }
}

function addTo(items: Map<string, CarriedItem>, key: string, item: CarriedItem): void {
  const known = items.get(key);
  if (!known) {
    // Copies, because a subject that was cut from a long command or patch would keep all of it in memory.
    const copy = Buffer.from(key).toString();
    items.set(copy, { ...item, subject: copy.slice(item.kind.length + 1) });
    return;
  }
  known.count += item.count;
  known.tokens += item.tokens;
  known.carriedTokens += item.carriedTokens;
}

/** An item is carried by each request from its entry on, at a size that falls whenever the history shrinks. */
interface LiveItem extends Pick<CarriedItem, "kind" | "subject" | "tokens"> {
  /** Its size, divided by the history's scale when it entered. */
  weight: number;
  enteredAt: number;
}

/** Shares out one conversation's recorded input among the items in it, with no pass over them per request. */
export class CarriedMeter {
  readonly #totals: CarriedTotals;
  readonly #fixedTokens: number;
  #fixedCarried = 0;
  #live: LiveItem[] = [];
  #historyTokens = 0;
  /** The share of the history's size that shrinking has left. */
  #scale = 1;
  /** The sum of that share over the requests so far. */
  #clock = 0;

  constructor(totals: CarriedTotals, opening: Opening) {
    this.#totals = totals;
    this.#fixedTokens = opening.fixedTokens;
    this.#enter("user", "", opening.userTokens);
    this.#enter("summary", "", opening.earlierTokens);
  }

  add(round: Round): void {
    const input = inputTokensOf(round.usage);
    const history = Math.max(0, input - this.#fixedTokens);
    if (round.restarted || history === 0 || this.#historyTokens === 0) {
      if (round.restarted || history !== this.#historyTokens) this.#restart(history);
    } else {
      this.#scale *= history / this.#historyTokens;
      this.#historyTokens = history;
    }
    if (!round.copied) {
      this.#fixedCarried += input - history;
      this.#clock += this.#scale;
    }

    this.#enter("assistant", "", round.textTokens);
    this.#enter("reasoning", "", round.reasoningTokens);
    for (const call of round.calls) {
      const subjects = call.files.length > 0 ? call.files : [call.subject];
      for (const subject of subjects)
        this.#enter(call.kind, subject, (call.argumentTokens + call.resultTokens) / subjects.length);
    }
    this.#enter("user", "", round.userTokens);
    this.#enter("host", "", round.hostTokens);
  }

  end(): void {
    this.#restart(0);
    this.#totals.add({
      kind: "fixed",
      subject: "",
      count: 1,
      tokens: this.#fixedTokens,
      carriedTokens: this.#fixedCarried,
    });
  }

  #enter(kind: ItemKind, subject: string, tokens: number): void {
    if (tokens <= 0) return;
    this.#live.push({ kind, subject, tokens, weight: tokens / this.#scale, enteredAt: this.#clock });
    this.#historyTokens += tokens;
  }

  #restart(summaryTokens: number): void {
    for (const { kind, subject, tokens, weight, enteredAt } of this.#live) {
      this.#totals.add({ kind, subject, count: 1, tokens, carriedTokens: weight * (this.#clock - enteredAt) });
    }
    this.#live = [];
    this.#historyTokens = 0;
    this.#scale = 1;
    this.#clock = 0;
    this.#enter("summary", "", summaryTokens);
  }
}
