import { type RecordedCall, sum } from "../rounds/round.js";

interface RoundInView {
  tokens: number;
  lookupTokens: number;
  calls: RecordedCall[];
}

/** What the model has in front of it, as far as a restart's charges depend on it. */
export class View {
  readonly #keptRounds: number;
  #recent: RoundInView[] = [];
  #lookupTokens = 0;
  #files = new Set<string>();
  #reads = new Set<string>();
  /** The largest read of each file so far, in view or not. */
  readonly #readTokens = new Map<string, number>();

  constructor(keptRounds: number) {
    this.#keptRounds = keptRounds;
  }

  hasRead({ fingerprint }: RecordedCall): boolean {
    return fingerprint !== undefined && this.#reads.has(fingerprint);
  }

  /** The size of each read that must come before these calls, because they edit a file that is out of view. */
  missingReads(calls: RecordedCall[]): number[] {
    if (!calls.some((call) => call.edit)) return [];
    const missing = new Map<string, number>();
    for (const { edit, files, argumentTokens } of calls) {
      if (!edit || edit === "write") continue;
      for (const file of files.filter((name) => !this.#files.has(name))) {
        missing.set(file, Math.max(this.#readTokens.get(file) ?? 0, argumentTokens / files.length));
      }
    }
    return [...missing.values()];
  }

  addLookups(tokens: number): void {
    this.#lookupTokens += tokens;
  }

  addRound(tokens: number, calls: RecordedCall[], merged: boolean): void {
    const lookupTokens = sum(calls, (call) => (call.kind === "read" || call.kind === "search" ? call.resultTokens : 0));
    const previous = merged ? this.#recent.pop() : undefined;
    this.#recent.push({
      tokens: tokens + (previous?.tokens ?? 0),
      lookupTokens: lookupTokens + (previous?.lookupTokens ?? 0),
      calls: previous ? [...previous.calls, ...calls] : calls,
    });
    if (this.#recent.length > this.#keptRounds) this.#recent.shift();
    this.#lookupTokens += lookupTokens;

    for (const call of calls) {
      const size = call.edit === "write" ? call.argumentTokens : call.resultTokens;
      if (call.kind === "read" || call.edit === "write") {
        for (const file of call.files) {
          this.#readTokens.set(file, Math.max(this.#readTokens.get(file) ?? 0, size / call.files.length));
        }
      }
      this.#see(call);
    }
  }

  /** Drops all but the last rounds. */
  restart(): { keptTokens: number; droppedLookupTokens: number } {
    const keptLookups = sum(this.#recent, (round) => round.lookupTokens);
    const droppedLookupTokens = this.#lookupTokens - keptLookups;
    this.#lookupTokens = keptLookups;
    this.#files = new Set();
    this.#reads = new Set();
    // An edit in a kept round does not show the rest of its file.
    for (const call of this.#recent.flatMap((round) => round.calls)) {
      if (call.kind === "read" || call.edit === "write") for (const file of call.files) this.#files.add(file);
    }
    return { keptTokens: sum(this.#recent, (round) => round.tokens), droppedLookupTokens };
  }

  #see(call: RecordedCall): void {
    for (const file of call.files) this.#files.add(file);
    if (call.fingerprint !== undefined) this.#reads.add(call.fingerprint);
  }
}
