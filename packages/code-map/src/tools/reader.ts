import { messageOf } from "@devflow/core/errors";
import { estimateTokens } from "@devflow/core/tokens";
import type { Region } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { folderMap } from "../overview/project-map.js";
import type { CodeMap } from "../queries/code-map.js";
import { outlineOf, readTarget } from "../queries/read.js";
import { fairShares } from "../render/budget.js";
import { renderSymbols } from "../render/outline.js";
import { clipRegion, regionHeading } from "../render/regions.js";
import { RegionWriter } from "./region-writer.js";
import { SeenLines } from "./seen.js";

/** A file or symbol with more lines than this costs more to read than the round that picks a part of it. */
const LARGE_LINES = 300;
/** What a large file with no outline shows instead. */
const SAMPLE_LINES = 40;
const OUTLINE_TOKENS = { code: 700, headings: 200 };
const FOLDER_TOKENS = 500;
/** For a heading and a line on how to continue, apart from the path in each. */
const HEADING_TOKENS = 25;

export interface ReadOptions {
  /** The most lines shown for one target. */
  maxLines?: number;
  /** A file or symbol with more lines gives its outline. */
  largeLines?: number;
  /** For one call. */
  maxTokens?: number;
  /** Turn off where the reader cannot know when a conversation starts or is compacted, as over MCP. */
  pointers?: boolean;
  /** What the conversation holds, shared with its other tools. Lines are then numbered, and its owner clears it. */
  seen?: SeenLines;
}

/** An outline or an error; or a region, which may be only the start of what was asked for. */
type Part = { note: string; region?: undefined } | { note?: undefined; region: Region; asked: Region; repeat: boolean };

/** Reads for one conversation, and remembers what it has shown there. */
export class Reader {
  readonly #map: CodeMap;
  readonly #maxLines: number;
  readonly #largeLines: number;
  readonly #maxTokens: number;
  readonly #shared: SeenLines | undefined;
  readonly #own: SeenLines | undefined;
  /** The ranges that the last call answered with a pointer alone. */
  #pointedAt = new Set<string>();

  constructor(
    map: CodeMap,
    { maxLines = 1500, largeLines = LARGE_LINES, maxTokens = 16_000, pointers = true, seen }: ReadOptions = {},
  ) {
    this.#map = map;
    this.#maxLines = maxLines;
    this.#largeLines = Math.min(largeLines, maxLines);
    this.#maxTokens = maxTokens;
    this.#shared = seen;
    this.#own = pointers && !seen ? new SeenLines() : undefined;
  }

  reset(): void {
    this.#own?.clear();
    this.#pointedAt.clear();
  }

  /** A bad target gets its error in its place, and the others are still read. */
  async read(targets: string[]): Promise<{ text: string; failures: number; hasRead: boolean }> {
    const snapshot = this.#map.snapshot();
    const parts: Part[] = [];
    let failures = 0;
    for (const target of new Set(targets.flatMap(singleRanges))) {
      try {
        parts.push(...(await this.#plan(snapshot, target)));
      } catch (error) {
        failures++;
        parts.push({ note: `## ${messageOf(error)}` });
      }
    }
    return { text: this.#write(snapshot, parts), failures, hasRead: parts.length > failures };
  }

  async #plan(snapshot: Snapshot, target: string): Promise<Part[]> {
    if (target.trim() && snapshot.kindOf(target) === "folder")
      return [{ note: `## ${await folderMap(snapshot, target, Math.min(FOLDER_TOKENS, this.#maxTokens))}` }];
    const regions = await readTarget(snapshot, target);
    return Promise.all(regions.map((region) => this.#planRegion(snapshot, region)));
  }

  async #planRegion(snapshot: Snapshot, asked: Region): Promise<Part> {
    const { file, from, to, wholeFile, symbol } = asked;
    if (wholeFile && snapshot.open(file).isMinified)
      return { note: `## ${file} is minified. Search it, or name a range.` };
    // Asking twice running gets the text, in case it has left the context.
    const part = { region: asked, asked, repeat: this.#pointedAt.has(addressOf(asked)) };
    if (to - from < this.#largeLines || !(wholeFile || symbol)) return part;
    const outline = await outlineOf(snapshot, file);
    const symbols = outline.symbols.filter((inner) => inner.from >= from && inner.to <= to && inner.symbol !== symbol);
    const covered = symbols.reduce((sum, inner) => sum + inner.to - inner.from + 1, 0);
    // A few helpers inside a long function say nothing of the rest of it.
    if (wholeFile ? symbols.length > 0 : covered > (to - from) / 2) {
      const budget = symbols[0]?.kind === "heading" ? OUTLINE_TOKENS.headings : OUTLINE_TOKENS.code;
      const text = renderSymbols({ ...outline, symbols }, Math.min(this.#maxTokens / 4, budget), false);
      for (const inner of symbols)
        if (text.includes(`${inner.from}-${inner.to}`))
          this.#shared?.addEdges(snapshot.open(file), inner.from, inner.to);
      return { note: `${regionHeading(asked)} is long. Read a range or #name:\n${text}` };
    }
    return wholeFile ? { ...part, region: clipRegion(asked, SAMPLE_LINES, this.#maxTokens) } : part;
  }

  #write(snapshot: Snapshot, parts: Part[]): string {
    const writer = new RegionWriter(snapshot, this.#shared ?? this.#own, this.#shared !== undefined);
    const fixed = parts.reduce(
      (sum, { note, region }) => sum + HEADING_TOKENS + estimateTokens(note ?? region.file.repeat(2)),
      0,
    );
    const drafts = parts.map((part) => (part.region ? writer.draft(part.region, part.repeat) : ""));
    const shares = fairShares(drafts, this.#maxTokens - fixed);
    this.#pointedAt = new Set();
    const texts = parts.map((part, index) => {
      if (!part.region) return writer.note(part.note);
      const { region, asked, repeat } = part;
      const maxTokens = shares[index] ?? 0;
      if (maxTokens < Math.min(HEADING_TOKENS, estimateTokens(drafts[index] ?? "")))
        return writer.note(`${regionHeading(region)} [did not fit]`);
      const { text, isPointer } = writer.write(region, { maxTokens, maxLines: this.#maxLines, end: asked.to, repeat });
      if (isPointer) this.#pointedAt.add(addressOf(asked));
      return text;
    });
    return texts.join("\n\n");
  }
}

/** `path:1-9,40-60` is two targets. Without a dash, `path:1,9` is one range, as in sed. */
function singleRanges(target: string): string[] {
  const [, file, list = ""] = /^(.+):(\d[\d\s,-]*)$/s.exec(target) ?? [];
  return list.includes("-") ? list.split(",").map((range) => `${file}:${range.trim()}`) : [target];
}

const addressOf = ({ file, from, to }: Region): string => `${file}:${from}-${to}`;
