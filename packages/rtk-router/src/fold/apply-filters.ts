import { stripVTControlCharacters } from "node:util";
import type { OutputShape } from "../classify/types.js";
import type { Filter } from "../filters/filter.js";
import { missingClue } from "./clues.js";
import { Excerpt } from "./excerpt.js";
import { BROAD_BYTES } from "./limits.js";
import { linesOf, type RawOutput } from "./raw-output.js";
import { TaskStreams } from "./task-streams.js";

interface FilterJob {
  shape: OutputShape;
  filters: Filter[];
  expect: string[];
  maxTokens: number;
  /** The report has diffs in it, which no filter may read. */
  keepsDiffs?: boolean;
}

type Filtered =
  { status: "folded"; text: string; isCut: boolean; detected: Filter[] } | { status: "binary" | "clue-missing" };

/** The share of a broad answer that is shown. */
const LIMITED_SHARE = 0.25;

const DIFF =
  /(^diff --(?:git|cc) [^\n]*\n(?:(?:[-+ @\\]|(?:diff|index|new|old|deleted|(?:dis)?similarity|rename|copy|Binary) )[^\n]*(?:\n|$))*)/m;

async function* partsOf(raw: RawOutput, keepsDiffs = false): AsyncGenerator<{ piece: string; isDiff: boolean }> {
  for await (const whole of raw.pieces()) {
    // Colour would hide a diff's start. In a diff without it, the codes are file content.
    const plain = keepsDiffs && whole.includes("mdiff --") ? stripVTControlCharacters(whole) : whole;
    for (const [at, piece] of (keepsDiffs ? plain.split(DIFF) : [plain]).entries())
      if (piece) yield { piece, isDiff: at % 2 === 1 };
  }
}

/** Runs the filters piece by piece, so that memory does not grow with the output, and checks each piece for clues. */
export async function applyFilters(
  raw: RawOutput,
  { shape, filters, expect, maxTokens, keepsDiffs }: FilterJob,
): Promise<Filtered> {
  const candidates = filters.filter((filter) => (filter.shape ?? "report") === shape);
  const detected = new Set<Filter>();
  const present = new Set<string>();
  const tasks = new TaskStreams();
  const excerpt = new Excerpt(maxTokens, expect);
  const budgetPerByte = Math.min(LIMITED_SHARE, BROAD_BYTES / raw.bytes);
  const isReport = shape === "report";

  for await (const { piece, isDiff } of partsOf(raw, keepsDiffs)) {
    if (piece.includes("\0")) return { status: "binary" };
    if (isDiff) {
      excerpt.add(piece.endsWith("\n") ? piece : `${piece}\n`);
      continue;
    }
    // In a diff or a match, a carriage return is file content.
    const plain = piece.includes("\x1b") ? stripVTControlCharacters(piece) : piece;
    const text = isReport ? plain.replaceAll(/\r\n?/g, "\n") : plain;
    for (const term of expect) if (text.includes(term)) present.add(term);

    const streams = isReport ? tasks.split(text, linesOf(text)) : new Map([["", linesOf(text)]]);
    for (const [task, lines] of streams) {
      const own = streams.size > 1 ? lines.join("\n") : text;
      let kept = lines;
      for (const filter of candidates) {
        if (filter.detect && !detected.has(filter) && own.search(filter.detect) < 0) continue;
        if (filter.detect) detected.add(filter);
        kept = filter.fold(kept, { budget: text.length * budgetPerByte });
      }
      if (isReport && missingClue(lines, kept) !== undefined) return { status: "clue-missing" };
      if (kept.length > 0) excerpt.add(structuredClone(`${task && `${task}\n`}${kept.join("\n")}\n`));
    }
  }

  const text = excerpt.text(false);
  if ([...present].some((term) => !text.includes(term))) return { status: "clue-missing" };
  return { status: "folded", text, isCut: excerpt.isCut, detected: [...detected] };
}
