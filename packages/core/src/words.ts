const ELLIPSIS = "...";
/** One word to a reader, though not to the segmenter: a path or an address, and a loan word in katakana. */
const UNBROKEN = [/[!-~]+$/, /[\p{sc=Katakana}ー]+$/u];

/** Text of at most `limit` characters. Longer text is cut between words, also in scripts that use no spaces. */
export function clipAtWord(text: string, limit: number): string {
  // No character is longer than two code units, and the segmenter is slow on long text.
  const start = text.slice(0, 2 * limit + 2);
  if ([...start].length <= limit) return text;
  const room = [...start].slice(0, limit - ELLIPSIS.length).join("").length;
  const lastBreak = (granularity: "word" | "grapheme"): number =>
    new Intl.Segmenter("en", { granularity }).segment(start).containing(room)?.index ?? 0;
  let end = lastBreak("word");
  const run = UNBROKEN.find((pattern) => pattern.exec(start.slice(end - 1, end + 1))?.[0].length === 2);
  if (run) end = start.slice(0, end).search(run) || end;
  return start.slice(0, end || lastBreak("grapheme")).replace(/[\s,;:，、；：(（]+$/, "") + ELLIPSIS;
}
