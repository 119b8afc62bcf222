import { LIMITS, megabytes } from "../limits.js";
import { takeSnapshot } from "../store/snapshot.js";
import type { Locator } from "../types.js";
import { resolveAddress } from "./address.js";
import type { Entry } from "./entries.js";
import { TextView, whyNotText } from "./text-view.js";

/** Gives a batch the lines that its entries copy, so that moving code costs no output. */
export class LineCopier {
  readonly #locator: Locator;
  #last: { path: string; view: TextView } | undefined;
  #bytes = 0;

  constructor(locator: Locator) {
    this.#locator = locator;
  }

  /** The lines at the entry's `at`, or the whole file. A symbol comes with its doc comment. */
  async textOf(path: string, entry: Entry): Promise<string> {
    const view = this.#open(path);
    const { from, to, docFrom } = entry.at
      ? await resolveAddress(path, view, { ...entry, op: undefined }, { locator: this.#locator })
      : { from: 0, to: view.text.length, docFrom: 0 };
    this.#bytes += to - from;
    if (this.#bytes > LIMITS.requestBytes) throw new Error(`a batch copies at most ${megabytes(LIMITS.requestBytes)}`);
    return view.slice({ from: docFrom ?? from, to }).replace(/^\ufeff/, "");
  }

  #open(path: string): TextView {
    if (this.#last?.path === path) return this.#last.view;
    const content = takeSnapshot(path)?.content;
    const refusal = content ? whyNotText(content) : "no such file";
    if (refusal || !content) throw new Error(refusal);
    this.#last = { path, view: new TextView(content) };
    return this.#last.view;
  }
}
