// The pieces of a transcript. Outside text is made plain here, before it is painted.
import { Markdown, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { parsePatch, type StructuredPatch } from "diff";
import { colourPatch, fileTitle, paintChange } from "../diff-text.js";
import { counted } from "../format.js";
import { accent, bad, bold, dim, good, type Paint } from "../style.js";
import { plainText } from "../terminal.js";
import { markdownTheme } from "./theme.js";

/** Gives lines no wider than `width`. `isOpen` shows what is folded. */
export type Block = (width: number, isOpen: boolean) => string[];

const INDENT = "    ";
/** Drawing slows down with more, as in a minified file or a lockfile. */
const LONGEST_LINE = 2000;
const MOST_OPEN_LINES = 3000;
const DELETED_LINES = 3;

const clean = (text: string): string => plainText(text).replaceAll("\t", "    ");
const shorten = (line: string, length: number): string => (line.length > length ? `${line.slice(0, length)}…` : line);

/** Wraps painted text under a mark, which stands on the first line only. */
function hang(mark: string, text: string, width: number): string[] {
  const gap = " ".repeat(visibleWidth(mark));
  return wrapTextWithAnsi(text, Math.max(2, width - gap.length)).map((line, at) => (at === 0 ? mark : gap) + line);
}

export const words =
  (text: string, paint: Paint = String, mark = ""): Block =>
  (width) =>
    clean(text)
      .trimEnd()
      .split("\n")
      .flatMap((line, at) => hang(at === 0 ? mark : " ".repeat(visibleWidth(mark)), paint(line), width));

export const stack =
  (...blocks: Block[]): Block =>
  (width, isOpen) =>
    blocks.flatMap((block) => block(width, isOpen));

export const reply =
  (text: string): Block =>
  (width) =>
    new Markdown(plainText(text).trim(), 0, 0, markdownTheme).render(width).map((line) => line.trimEnd());

/** One line for an action, or all of it when open. */
export const action =
  (paint: Paint, verb: string, subject: string, result = ""): Block =>
  (width, isOpen) => {
    const [head, tail] = [verb && `${bold(clean(verb))} `, result && `  ${result}`];
    const room = Math.max(10, width - 2 - visibleWidth(head + tail));
    const text = shorten(clean(subject).trim(), LONGEST_LINE);
    const shown = isOpen ? text : truncateToWidth(text.replaceAll(/\s+/g, " "), room, "…");
    return hang(paint("● "), head + shown + tail, width);
  };

const more = (lines: number, isOpen: boolean): string =>
  dim(`${INDENT}… ${counted(lines, "more line")}${isOpen ? "" : " (Ctrl-O)"}`);

/** The last `keep` lines of a tool's or a command's output. */
export function output(text: string, keep: number, paint: Paint = dim): Block {
  // A progress bar redraws its line, and only the last state counts.
  const states = text.split("\n").map((line) => line.trimEnd().split("\r").at(-1));
  const kept = clean(states.join("\n")).replace(/^\n+/, "").trimEnd();
  const lines = kept ? kept.split("\n") : [];
  return (width, isOpen) => {
    const hidden = Math.max(0, lines.length - (isOpen ? MOST_OPEN_LINES : keep));
    const shown = lines
      .slice(hidden)
      .flatMap((line) => hang(INDENT, paint(shorten(line, isOpen ? LONGEST_LINE : 2 * (width - 8))), width));
    return hidden > 0 && shown.length > 0 ? [more(hidden, isOpen), ...shown] : shown;
  };
}

function numberedLines({ hunks }: StructuredPatch): { number: string; line: string }[] {
  return hunks.flatMap(({ oldStart, newStart, lines }, at) => {
    let [before, after] = [oldStart, newStart];
    const rows = lines.map((line) => {
      if (line[0] === "\\") return { number: "", line };
      const number = line[0] === "-" ? before : after;
      if (line[0] !== "+") before++;
      if (line[0] !== "-") after++;
      return { number: String(number), line };
    });
    return at === 0 ? rows : [{ number: "⋮", line: " " }, ...rows];
  });
}

function fileChange(file: StructuredPatch, keep: number): Block {
  const rows = numberedLines(file);
  const digits = rows.reduce((most, { number }) => Math.max(most, number.length), 3);
  const marked = (mark: string): string => mark + rows.filter(({ line }) => line[0] === mark).length;
  const counts = rows.length > 0 ? `${good(marked("+"))} ${bad(marked("-"))}` : "";
  return stack(action(good, "", fileTitle(file), counts), (width, isOpen) => {
    const shown = rows.slice(0, isOpen ? MOST_OPEN_LINES : file.newFileName === "/dev/null" ? DELETED_LINES : keep);
    const lines = shown.flatMap(({ number, line }) => {
      const paint = paintChange(line);
      const text = shorten(clean(line.slice(1)), isOpen ? LONGEST_LINE : 4 * width);
      return hang(`  ${dim(number.padStart(digits))} ${paint(line[0] ?? " ")} `, paint(text), width);
    });
    return shown.length < rows.length ? [...lines, more(rows.length - shown.length, isOpen)] : lines;
  });
}

/** A patch file by file, with line numbers: the first `keep` lines of each. */
export function changes(patch: string, keep: number): Block {
  try {
    const files = parsePatch(patch).map((file) => fileChange(file, keep));
    return (width, isOpen) => files.flatMap((file) => ["", ...file(width, isOpen)]).slice(1);
  } catch {
    // Masking a secret of several lines leaves a hunk shorter than its header says.
    return (width) => hang("", colourPatch(clean(patch)), width);
  }
}

export const userMessage = (text: string): Block => words(text, bold, accent("> "));
