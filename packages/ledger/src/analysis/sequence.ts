import type { CallKind, MergeKind, Round } from "../rounds/round.js";
import type { Draft, DraftCall } from "./draft.js";

/** No more lookups than this are taken to be asked for at once. */
const MAX_MERGED_LOOKUPS = 8;
/** How many rounds after a shortened result a like search counts as a repeat. */
const REPEAT_ROUNDS = 3;

const TERM = /[\p{L}_][\p{L}\p{N}_]{3,}/gu;
const PLAIN_WORDS = new Set([
  "grep",
  "head",
  "tail",
  "find",
  "sort",
  "null",
  "name",
  "type",
  "include",
  "func",
  "function",
]);

const isLookup = (kind: CallKind): boolean => kind === "read" || kind === "search";

/** Judges each round of a conversation by the rounds before it. */
export class Sequence {
  /** The calls of the rounds since the last one that needed a request of its own. */
  #group: DraftCall[] = [];
  #followsCall = false;
  #shortened: { terms: string[]; roundsLeft: number }[] = [];

  judge(draft: Draft): Pick<Round, "merge" | "repeatedSearches"> {
    const work = draft.calls.filter((call) => call.kind !== "todo");
    const merge = this.#mergeKind(draft, work);
    const interrupted = draft.userTokens > 0 || draft.restartFollows;
    if (!merge || interrupted) this.#group = [];
    if (!interrupted) this.#group.push(...work);
    this.#followsCall = draft.calls.length > 0 && !interrupted;
    return { merge, repeatedSearches: this.#countRepeats(work) };
  }

  #mergeKind(draft: Draft, work: DraftCall[]): MergeKind | undefined {
    if (draft.calls.length === 0) return undefined;
    // With no to-do tool, the request after such a round does its work, so one of the two is saved.
    if (work.length === 0) return draft.userTokens === 0 ? "todo" : undefined;

    const group = this.#group;
    if (!this.#followsCall || group.length === 0 || group.some((call) => call.failed)) return undefined;
    if (group.every((call) => call.kind === "edit")) {
      if (work.every((call) => call.kind === "edit")) return "edit";
      return work.every((call) => call.kind === "check") ? "check" : undefined;
    }
    const lookups =
      group.length + work.length <= MAX_MERGED_LOOKUPS && [...group, ...work].every(({ kind }) => isLookup(kind));
    return lookups && work.every((call) => !group.some((earlier) => dependsOn(call, earlier))) ? "lookup" : undefined;
  }

  #countRepeats(work: DraftCall[]): number {
    const searches = work.filter((call) => call.kind === "search");
    const repeats = searches.filter((call) =>
      this.#shortened.some(({ terms }) => terms.some((term) => call.subject.includes(term))),
    );
    this.#shortened = [
      ...this.#shortened.filter((earlier) => --earlier.roundsLeft > 0),
      ...searches.filter((call) => call.shortened).map((call) => ({ terms: termsOf(call), roundsLeft: REPEAT_ROUNDS })),
    ];
    return repeats.length;
  }
}

/** A lookup may have been prompted by an earlier one that read the same file, found nothing, or showed a word of it. */
function dependsOn(call: DraftCall, earlier: DraftCall): boolean {
  const terms = termsOf(call);
  if (terms.length === 0 || call.files.some((file) => earlier.files.includes(file))) return true;
  const { result } = earlier;
  return result === undefined || terms.some((term) => result.includes(term) || earlier.subject.includes(term));
}

function termsOf({ files, subject }: DraftCall): string[] {
  if (files.length > 0) return files.map((file) => file.slice(file.lastIndexOf("/") + 1).replace(/\.\w+$/, ""));
  return (subject.match(TERM) ?? []).filter((term) => !PLAIN_WORDS.has(term));
}
