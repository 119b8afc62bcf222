import { messageOf } from "@devflow/core/errors";
import { estimateTokens } from "@devflow/core/tokens";
import type { Region } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import type { CodeMap } from "../queries/code-map.js";
import { outlineOf, readTarget } from "../queries/read.js";
import { fairShares } from "../render/budget.js";
import { renderSymbols } from "../render/outline.js";
import { clipRegion, regionHeading, renderRegion } from "../render/regions.js";
import { SeenLines } from "./seen.js";

const LARGE_FILE_LINES = 500;
const HEAD_LINES = 100;
/** The outline of a large file is the answer when no range was named, and only an aid when one was. */
const OUTLINE_TOKENS = { wholeFile: 1000, range: 300 };
/** Below this, the text costs little more than a pointer to it. */
const MIN_POINTER_CHARACTERS = 200;
/** For a heading and a line on how to continue, apart from the path in each. */
const HEADING_TOKENS = 25;

export interface ReadOptions {
  /** The most lines shown for one target. */
  maxLines?: number;
  /** For one call. */
  maxTokens?: number;
  /** Turn off where the reader cannot know when a conversation starts or is compacted, as over MCP. */
  pointers?: boolean;
}

/** Reads for one conversation, and remembers what it has shown there. */
export class Reader {
  readonly #map: CodeMap;
  readonly #options: Required<ReadOptions>;
  readonly #seen = new SeenLines();
  readonly #outlined = new Set<string>();

  constructor(map: CodeMap, { maxLines = 1500, maxTokens = 16_000, pointers = true }: ReadOptions = {}) {
    this.#map = map;
    this.#options = { maxLines, maxTokens, pointers };
  }

  reset(): void {
    this.#seen.clear();
    this.#outlined.clear();
  }

  /** A bad target gets its error in its place, and the others are still read. */
  async read(targets: string[]): Promise<{ text: string; failures: number }> {
    const snapshot = this.#map.snapshot();
    const parts: Part[] = [];
    let failures = 0;
    for (const target of new Set(targets)) {
      try {
        for (const region of await readTarget(snapshot, target)) parts.push(await this.#plan(snapshot, region));
      } catch (error) {
        failures++;
        parts.push({ note: `## ${messageOf(error)}` });
      }
    }
    const fixed = parts.reduce(
      (sum, { note, region }) => sum + HEADING_TOKENS + estimateTokens(note + (region?.file ?? "").repeat(2)),
      0,
    );
    const shares = fairShares(
      parts.map(({ region }) => region?.text ?? ""),
      this.#options.maxTokens - fixed,
    );
    const texts = parts.map(({ note, region, asked }, index) => {
      if (!region) return note;
      const share = shares[index] ?? 0;
      if (share < Math.min(HEADING_TOKENS, estimateTokens(region.text)))
        return `${regionHeading(region)} [did not fit]`;
      const shown = clipRegion(region, this.#options.maxLines, share);
      if (region.text.startsWith(shown.text)) this.#seen.add(shown, snapshot.open(region.file).lines);
      return `${note}${note && "\n"}${renderRegion(shown, asked)}`;
    });
    return { text: texts.join("\n\n"), failures };
  }

  async #plan(snapshot: Snapshot, asked: Region): Promise<Part> {
    const { maxLines, maxTokens, pointers } = this.#options;
    const source = snapshot.open(asked.file);
    if (asked.wholeFile && source.isMinified)
      return { note: `## ${asked.file} is minified. Search it, or name a range.` };
    const isLarge = asked.lines > Math.min(LARGE_FILE_LINES, maxLines);
    const isFirstRange = !asked.symbol && asked.to - asked.from + 1 < asked.lines && !this.#outlined.has(asked.file);
    const outline = isLarge && (asked.wholeFile || isFirstRange) ? await outlineOf(snapshot, asked.file) : undefined;
    const hasOutline = outline !== undefined && outline.symbols.length > 0;
    const region =
      asked.wholeFile && isLarge ? clipRegion(asked, hasOutline ? HEAD_LINES : LARGE_FILE_LINES, maxTokens) : asked;
    const mayPoint =
      pointers && region.text.length >= MIN_POINTER_CHARACTERS && (!hasOutline || this.#outlined.has(asked.file));
    if (mayPoint && this.#seen.has(region, source.lines)) {
      return { note: `${regionHeading(region)} is unchanged since you read it above. Ask again to have it repeated.` };
    }
    if (!hasOutline) return { note: "", region, asked };
    this.#outlined.add(asked.file);
    const budget = Math.min(maxTokens / 8, asked.wholeFile ? OUTLINE_TOKENS.wholeFile : OUTLINE_TOKENS.range);
    return { note: `## Outline of ${asked.file}\n${renderSymbols(outline, budget, asked.wholeFile)}`, region, asked };
  }
}

interface Part {
  note: string;
  region?: Region;
  /** What was asked for, of which `region` may be only the start. */
  asked?: Region;
}
