import type { Address, Range } from "./address.js";
import { type Entry, inserts } from "./entries.js";
import type { TextView } from "./text-view.js";

/** The text that an entry puts in place of a range. An insertion has an empty range. */
export interface Span extends Range {
  entry: Entry;
  text: string;
  deletesSymbol?: boolean;
}

/** What an entry does at whole lines: replaces or deletes them, or adds lines beside them. */
export function lineSpan(view: TextView, entry: Entry, { from, to, docFrom }: Address): Span {
  const { op, new_str } = entry;
  const text = new_str === "" || /[\r\n]$/.test(new_str) ? new_str : `${new_str}\n`;
  const top = docFrom ?? from;
  if (op === "before") return { entry, text, from: top, to: top };
  if (op === "after") return { entry, text, from: to, to };
  if (text === "") return { entry, text, from: top, to, deletesSymbol: docFrom !== undefined };
  // A symbol keeps its doc comment, unless the new text starts with one.
  const commentMark = (code: string): string | undefined => /^\s*(\/\*|\/\/|--|#(?=\s))/.exec(code)?.[1];
  const bringsComment =
    commentMark(text) !== undefined && commentMark(view.slice({ from: top, to: from })) !== undefined;
  return { entry, text, from: bringsComment ? top : from, to };
}

/** In the order of the text. At one point, what follows the line above comes before what precedes the line below. */
export function sortSpans(spans: Span[]): Span[] {
  // Only in an empty file is there no line above, and "after" then follows the file's new text.
  const rank = ({ entry, from }: Span): number =>
    entry.op === "after" ? (from > 0 ? 0 : 3) : entry.op === "before" ? 1 : 2;
  return spans.toSorted((a, b) => a.from - b.from || rank(a) - rank(b) || b.to - a.to || a.entry.index - b.entry.index);
}

/** Drops each site of a rename that another entry rewrites without the old name. Any other is left to clash. */
export function withoutRewrittenSites(sorted: Span[]): Span[] {
  let cover: { span: Span; words: Set<string> | undefined } | undefined;
  // Of two spans with one range, the site must come second.
  const ordered = sorted.toSorted((a, b) => a.from - b.from || Number(!!a.entry.site) - Number(!!b.entry.site));
  const dropped = new Set<Span>();
  for (const span of ordered) {
    const { site } = span.entry;
    if (!site) cover = { span, words: undefined };
    else if (cover && span.to <= cover.span.to) {
      cover.words ??= new Set(cover.span.text.split(/[^\p{ID_Continue}$]+/u));
      if (!cover.words.has(site.name.replace(/^#/, ""))) dropped.add(span);
    }
  }
  return sorted.filter((span) => !dropped.has(span));
}

/** Each run of spans that share bytes. Spans that only touch share none, but two texts for one empty file do clash. */
export function overlaps(sorted: Span[]): { members: Set<Entry>; from: number }[] {
  const runs: { members: Set<Entry>; from: number }[] = [];
  const reported = new Set<Entry>();
  let furthest: Span | undefined;
  for (const span of sorted) {
    const sameStart = furthest && span.from === furthest.from && !inserts(furthest.entry) && !inserts(span.entry);
    if (furthest && (span.from < furthest.to || sameStart)) {
      const last = runs.at(-1);
      if (last?.members.has(furthest.entry)) last.members.add(span.entry);
      else if (!reported.has(span.entry) || !reported.has(furthest.entry)) {
        runs.push({ members: new Set([furthest.entry, span.entry]), from: span.from });
      }
      reported.add(span.entry).add(furthest.entry);
    }
    if (!furthest || span.to > furthest.to || (span.to === furthest.to && inserts(furthest.entry))) furthest = span;
  }
  return runs;
}

/**
 * Settles what depends on a span's neighbours: inserted lines start on a line of their own, and a deleted symbol takes
 * along the blank lines on one side. The spans must be sorted and apart.
 */
export function fitSpans(view: TextView, sorted: Span[]): Span[] {
  const isBlank = (line: number): boolean =>
    !view.slice({ from: view.lineStart(line), to: view.lineStart(line + 1) }).trim();
  let [end, atLineStart] = [0, true];
  return sorted.map((span, at) => {
    let { from, to, text } = span;
    if (span.deletesSymbol) {
      const next = sorted[at + 1]?.from ?? view.text.length;
      for (let line = view.lineAt(from) - 1; line > 0 && view.lineStart(line) >= end && isBlank(line); line--) {
        from = view.lineStart(line);
      }
      for (let line = view.lineAt(to); from === span.from && to < next && isBlank(line); line++) {
        if (view.lineStart(line + 1) > next) break;
        to = view.lineStart(line + 1);
      }
    }
    if (from > end) atLineStart = view.isEmpty || view.startsLine(from);
    if (inserts(span.entry) && !atLineStart) text = `\n${text}`;
    if (text) atLineStart = /[\r\n]$/.test(text);
    end = to;
    return { ...span, from, to, text };
  });
}
