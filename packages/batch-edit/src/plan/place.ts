import type { Patch } from "../store/patch.js";
import type { Failure, FailureCode } from "../types.js";
import { type AddressSources, linesThrough, type Range, resolveAddress, siteRange, wholeLines } from "./address.js";
import { addressFailure, type Entry, failureOf, inserts } from "./entries.js";
import { findAll } from "./find-all.js";
import { fitSpans, lineSpan, overlaps, type Span, sortSpans, withoutRewrittenSites } from "./spans.js";
import { TextView } from "./text-view.js";

/** The entries of one file that match nowhere, and what is needed to say why. */
export interface Misses {
  path: string;
  view: TextView;
  missed: Entry[];
  all: Entry[];
}

interface Placement {
  patches: Patch[];
  failures: Failure[];
  misses: Misses | undefined;
  /** Lines at which an entry adds text that is already there. */
  repeats: number[];
}

/** Matches are counted this far past the expected number, and this many are shown. */
const COUNTED = 1000;
const SHOWN = { lines: 50, withText: 5, bytes: 60 };

/** Finds the one place (or `count` places) of each entry in a file; `content` is absent if the file is. */
export async function placeEntries(
  path: string,
  content: Buffer | undefined,
  entries: Entry[],
  sources: AddressSources,
): Promise<Placement> {
  const view = new TextView(content ?? Buffer.alloc(0));
  const failures: Failure[] = [];
  const fail = (failed: Entry[], code: FailureCode, message: string): void => {
    failures.push(failureOf(failed, path, code, message));
  };

  const wholeFile = { from: 0, to: view.text.length };
  const spans: Span[] = [];
  const sought: { entry: Entry; within: Range }[] = [];
  const needsText = ({ old_str, at, op, site }: Entry): boolean => Boolean(old_str || at || op || site);
  const isCreated = !entries.every(needsText);
  const homeless: Entry[] = [];
  for (const entry of entries) {
    const fault = textFault(entry);
    const mark = pastedLineMark(view, entry);
    try {
      if (fault) fail([entry], "bad-text", fault);
      else if (mark) fail([entry], "line-numbers", `"${mark}" is a line number and not in the file; drop such marks`);
      else if (!content && !isCreated) homeless.push(entry);
      else if (entry.site) spans.push({ entry, text: entry.new_str, ...siteRange(view, entry.site) });
      else if (needsText(entry)) {
        const within = entry.at ? await resolveAddress(path, view, entry, sources) : wholeFile;
        if (entry.old_str) sought.push({ entry, within });
        else spans.push(lineSpan(view, entry, within));
      } else if (entry.overwrite || view.isEmpty) spans.push({ entry, text: entry.new_str, ...wholeFile });
      else
        fail(
          [entry],
          "file-exists",
          "no place is given, which creates a file, but this one exists and has text. Name the lines or text to replace",
        );
    } catch (error) {
      failures.push(addressFailure(entry, path, error));
    }
  }
  if (homeless.length > 0) {
    fail(homeless, "missing-file", "no such file (to create one, send its whole text with an empty old_str)");
  }

  const needles = sought.map(({ entry, within }) => ({
    entry,
    within,
    bytes: Buffer.from(view.normalize(entry.old_str)),
    max: (entry.count ?? 1) + COUNTED,
  }));
  const unscoped = needles.filter(({ entry }) => !entry.at);
  const places = new Map(findAll(view.text, unscoped).map((found, at) => [unscoped[at], found]));
  const missed: Entry[] = [];
  for (const needle of needles) {
    const { entry, within, bytes, max } = needle;
    const found =
      places.get(needle) ??
      findAll(view.text.subarray(within.from, within.to), [needle])
        .flat()
        .map((at) => within.from + at);
    try {
      if (found.length === 0 && entry.at) fail([entry], "no-match", `old_str not found in ${entry.at}`);
      else if (found.length === 0) missed.push(entry);
      else if (found.length !== (entry.count ?? 1)) fail([entry], "wrong-count", wrongCount(view, entry, found, max));
      else for (const from of found) spans.push(spanOfMatch(view, entry, { from, to: from + bytes.length }, within));
    } catch (error) {
      failures.push(addressFailure(entry, path, error));
    }
  }

  const sorted = withoutRewrittenSites(sortSpans(spans));
  for (const { members, from } of overlaps(sorted)) {
    const [what, remedy] = members.size > 1 ? ["overlap", "merge them"] : ["its matches overlap", "lengthen old_str"];
    const renames = [...members].some(({ site }) => site);
    fail(
      [...members],
      "overlap",
      `${what} at line ${view.lineAt(from)}; ${renames ? "use the new name in new_str" : remedy}`,
    );
  }

  const patches = failures.length > 0 ? [] : fitSpans(view, sorted).map((span) => patchOf(view, span));
  return {
    patches: patches.filter(({ removed, added }) => removed !== added),
    failures,
    repeats: sorted.filter((span) => repeatsItself(view, span)).map(({ from }) => view.lineAt(from)),
    misses: missed.length > 0 ? { path, view, missed, all: entries } : undefined,
  };
}

function spanOfMatch(view: TextView, entry: Entry, match: Range, within: Range): Span {
  if (entry.through) return lineSpan(view, entry, linesThrough(view, match, entry.through, within.to));
  if (inserts(entry)) return lineSpan(view, entry, wholeLines(view, match));
  const lines = entry.op === "delete" ? wholeLines(view, match) : match;
  // Deleting all the text of a line deletes the line.
  const range = lines !== match && view.slice(lines).trim() === view.slice(match).trim() ? lines : match;
  return { entry, text: entry.new_str, ...range };
}

function textFault({ old_str, new_str, count = 1 }: Entry): string | undefined {
  if (!Number.isInteger(count) || count < 1) return `count must be a whole number from 1, not ${count}`;
  if (/\p{Surrogate}/u.test(old_str) || /\p{Surrogate}/u.test(new_str)) {
    return "the text holds half of a surrogate pair, which UTF-8 cannot store";
  }
  return new_str.includes("\0") ? "new_str holds a NUL character; write it as an escape sequence" : undefined;
}

/** Read tools mark some lines as `15|text`. An edit that quotes nothing would otherwise write the mark into the file. */
function pastedLineMark(view: TextView, { old_str, through = "", new_str }: Entry): string | undefined {
  for (const text of [old_str, through, new_str]) {
    for (const [row, number, rest = ""] of text.matchAll(/^([1-9]\d*)\|(.*)$/gm)) {
      const [from, to] = [view.lineStart(Number(number)), view.lineStart(Number(number) + 1)];
      const isThatLine = from < to && view.slice({ from, to }).trimEnd() === rest.trimEnd();
      if (isThatLine) return view.text.includes(row) ? undefined : `${number}|`;
    }
  }
  return undefined;
}

function patchOf(view: TextView, { entry, from, to, text }: Span): Patch {
  const patch = view.patch(from, to, text);
  // An entry that spells out the real line endings, and changes nothing else, can only mean to change those.
  const convertsEndings = patch.removed === entry.old_str && patch.added === patch.removed;
  return convertsEndings && view.normalize(entry.new_str) === view.normalize(entry.old_str)
    ? { ...patch, added: entry.new_str }
    : patch;
}

/** An entry that only adds lines around its old_str still matches once it is applied, so it can be applied twice. */
function repeatsItself(view: TextView, { entry, from }: Span): boolean {
  const { old_str, new_str } = entry;
  if (entry.op || entry.through) return false;
  const at = old_str && old_str !== new_str && new_str.includes("\n") ? new_str.indexOf(old_str) : -1;
  if (at === -1) return false;
  const start = from - Buffer.byteLength(view.normalize(new_str.slice(0, at)));
  const added = Buffer.from(view.normalize(new_str));
  return start >= 0 && added.equals(view.text.subarray(start, start + added.length));
}

function wrongCount(view: TextView, { old_str, count = 1 }: Entry, found: number[], max: number): string {
  const lines = found.slice(0, SHOWN.lines).map((offset) => view.lineAt(offset));
  const total = found.length < max ? `${found.length}` : `over ${max - 1}`;
  const list = `${lines.join(", ")}${found.length > lines.length ? ", …" : ""}`;
  const length = Buffer.byteLength(view.normalize(old_str));
  const areApart = found.every((offset, at) => offset + length <= (found[at + 1] ?? Number.POSITIVE_INFINITY));
  const remedy = found.length < max && areApart ? `, or set count to ${total}` : "";
  const head = `${total} found, ${count} expected, at lines ${list}. Add text that tells them apart${remedy}`;
  if (found.length > SHOWN.withText) return head;
  const excerpt = (from: number, to: number): string =>
    JSON.stringify(view.text.toString("utf8", from, to).replaceAll(/^\ufffd+|\ufffd+$/g, ""));
  const contexts = found.map((offset, at) => {
    const line = lines[at] ?? 1;
    const from = Math.max(view.lineStart(line - 1), offset - SHOWN.bytes);
    return `\n  ${line}: ${excerpt(from, Math.min(view.lineStart(line + 1), offset + SHOWN.bytes))}`;
  });
  return head + contexts.join("");
}
