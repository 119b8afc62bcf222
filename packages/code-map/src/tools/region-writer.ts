import { BYTES_PER_TOKEN, clipToTokens } from "@devflow/core/tokens";
import type { Region } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { regionHeading } from "../render/regions.js";
import type { SeenLines } from "./seen.js";

/** Numbering every line would add a quarter to the cost. This way no line is more than two from a number. */
const NUMBER_EVERY = 5;
/** Below this, the text costs little more than a pointer to it. */
const MIN_POINTER_CHARACTERS = 80;

/** One line of output: a line of the file, or a pointer that stands for several. */
interface Row {
  from: number;
  to: number;
  text: string;
  isPointer: boolean;
}

interface Limits {
  maxTokens: number;
  maxLines?: number;
  /** The last line that was asked for, if the region stops short of it. */
  end?: number;
  /** Show lines even if they were shown before. */
  repeat?: boolean;
}

/** Writes the regions of one answer, leaving out the lines that the conversation holds and recording the others. */
export class RegionWriter {
  readonly #snapshot: Snapshot;
  readonly #seen: SeenLines | undefined;
  readonly #isNumbered: boolean;
  #lastFile: string | undefined;

  constructor(snapshot: Snapshot, seen: SeenLines | undefined, isNumbered: boolean) {
    this.#snapshot = snapshot;
    this.#seen = seen;
    this.#isNumbered = isNumbered;
  }

  /** The text that `write` would give with no limit, for weighing it. */
  draft(region: Region, repeat = false): string {
    return this.#rows(region, repeat)
      .map(({ text }) => `${text}\n`)
      .join("");
  }

  /** For other text between regions, after which a heading needs its path again. */
  note(text: string): string {
    this.#lastFile = undefined;
    return text;
  }

  write(
    region: Region,
    { maxTokens, maxLines = region.lines, end = region.to, repeat = false }: Limits,
  ): { text: string; isPointer: boolean } {
    const { file } = region;
    const all = this.#rows(region, repeat);
    let left = maxTokens * BYTES_PER_TOKEN;
    const rows = all.slice(0, maxLines).filter(({ text }) => {
      left -= Buffer.byteLength(text) + 1;
      return left >= 0;
    });
    const source = this.#snapshot.open(file);
    for (const { from, to, isPointer } of rows)
      for (let line = from; line <= to; line++) this.#seen?.add(source, line, !isPointer);
    // The heading tells the file's length, and a model adds to the end by that number.
    if (!region.symbol && region.lines > 0) this.#seen?.addEdges(source, region.lines, region.lines);
    const [first] = all;
    if (first && rows.length === 0) rows.push({ ...first, text: `${clipToTokens(first.text, maxTokens)} [line cut]` });

    const to = rows.at(-1)?.to ?? region.to;
    const heading = regionHeading({ ...region, to, file: file === this.#lastFile && first ? "" : file });
    this.#lastFile = file;
    const rest = to < end ? [`[Continues: ${file}:${to + 1}-${end}]`] : [];
    const isPointer = rows.length > 0 && rows.every((row) => row.isPointer);
    return { text: [heading, ...rows.map(({ text }) => text), ...rest].join("\n"), isPointer };
  }

  #rows({ file, from, to }: Region, repeat: boolean): Row[] {
    const source = this.#snapshot.open(file);
    const readAs = (line: number): number | undefined =>
      repeat ? undefined : this.#seen?.stateOf(source, line)?.readAs;
    const rows: Row[] = [];
    for (let start = from, last = from; start <= to; start = ++last) {
      const was = readAs(start);
      while (was && last < to && readAs(last + 1) === was + last + 1 - start) last++;
      const lines = source.lines.slice(start - 1, last);
      if (was && lines.join("\n").length >= MIN_POINTER_CHARACTERS) {
        const moved = was === start ? "" : ` as ${was}-${was + last - start}`;
        rows.push({
          from: start,
          to: last,
          text: `[${start}-${last} unchanged, shown before${moved}]`,
          isPointer: true,
        });
        continue;
      }
      for (const [index, text] of lines.entries()) {
        const line = start + index;
        const number = this.#isNumbered && line % NUMBER_EVERY === 0 ? `${line}|` : "";
        rows.push({ from: line, to: line, text: number + text, isPointer: false });
      }
    }
    return rows;
  }
}
