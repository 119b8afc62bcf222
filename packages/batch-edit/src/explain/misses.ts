import type { Entry } from "../plan/entries.js";
import { findAll } from "../plan/find-all.js";
import type { Misses } from "../plan/place.js";
import type { TextView } from "../plan/text-view.js";
import type { Failure } from "../types.js";
import { describeDifference } from "./difference.js";
import { nearestPassages, type Passage } from "./nearest.js";

type Cause = Pick<Failure, "code" | "message">;

/** As read tools, `cat -n` and `grep -n` print them. */
const LINE_NUMBER = /^ *L?\d+(?:\t|→|: ?| ?\| ?|$)/gm;
/** A batch with more misses than this was written against some other text, and more detail would not help. */
const EXPLAINED = 25;

/** Says for each entry that matched nowhere what went wrong, so that one correction is enough. */
export function explainMisses(files: Misses[]): Failure[] {
  let left = EXPLAINED;
  return files.flatMap(({ path, view, missed, all }) => {
    const explained = missed.slice(0, left);
    left -= explained.length;
    const sought = explained.map((entry) => view.normalize(entry.old_str));
    const unnumbered = sought.map((text) => text.replaceAll(LINE_NUMBER, ""));
    const passages = bestPassages(view, unnumbered);
    const applied = placesOfNewText(view, explained);

    const causeOf = (entry: Entry, at: number): Cause => {
      const [text = "", bare = "", passage, done = []] = [sought[at], unnumbered[at], passages[at], applied[at]];
      const numbered = text.match(LINE_NUMBER)?.length === text.trimEnd().split("\n").length;
      if (numbered && passage && (passage.text.includes(bare) || text.trimEnd().includes("\n"))) {
        const message = `old_str holds pasted line numbers; drop them, in new_str too. The text is at line ${passage.line}`;
        return { code: "line-numbers", message };
      }
      const nearest = passage ? describeDifference(text, passage) : "No text like it is in the file";
      if (all.some((other) => other !== entry && view.normalize(other.new_str).includes(text))) {
        const message = `old_str is in another entry's new_str, but all entries match the file as it was; merge them`;
        return { code: "depends-on-entry", message: passage ? `${message}. ${nearest}` : message };
      }
      if (done.length === (entry.count ?? 1)) {
        const line = view.lineAt(done[0] ?? 0);
        // A short new_str can stand elsewhere by chance, while the text that was meant is still there.
        const elsewhere = passage && Math.abs(passage.line - line) > entry.new_str.split("\n").length;
        const message = `old_str not found; it seems already applied, as new_str is at line ${line}`;
        return { code: "already-applied", message: elsewhere ? `${message}. ${nearest}` : message };
      }
      return { code: "no-match", message: `old_str not found. ${nearest}` };
    };

    const failures: Failure[] = explained.map((entry, at) => ({ entries: [entry.index], path, ...causeOf(entry, at) }));
    const rest = missed.slice(explained.length).map(({ index }) => index);
    if (rest.length > 0) failures.push({ entries: rest, path, code: "no-match", message: "old_str not found" });
    return failures;
  });
}

/** Text that was escaped twice arrives as one line, and so is sought both ways. */
function bestPassages(view: TextView, texts: string[]): (Passage | undefined)[] {
  const unescaped = texts.map((text) =>
    !text.includes("\n") && text.includes("\\n") ? text.replaceAll("\\n", "\n").replaceAll("\\t", "\t") : "",
  );
  const passages = nearestPassages(view, [...texts, ...unescaped]);
  return texts.map((_, at) => {
    const [asTyped, other] = [passages[at], passages[at + texts.length]];
    return (other?.likeness ?? 0) > (asTyped?.likeness ?? 0) ? other : asTyped;
  });
}

function placesOfNewText(view: TextView, entries: Entry[]): number[][] {
  // No file holds NUL, so an empty new_str is found nowhere.
  const needles = entries.map(({ new_str, count = 1 }) => ({
    bytes: Buffer.from(new_str.trim() ? view.normalize(new_str) : "\0"),
    max: count + 1,
  }));
  return findAll(view.text, needles);
}
