import { messageOf } from "@devflow/core/errors";
import { estimateTokens } from "@devflow/core/tokens";
import type { Hit } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import type { CodeMap } from "../queries/code-map.js";
import { fairShares } from "../render/budget.js";
import { type HitView, showsRange } from "../render/hits.js";
import { type Answer, ask, type Query } from "./ask.js";
import { type Body, bodiesOf } from "./bodies.js";
import { RegionWriter } from "./region-writer.js";
import type { SeenLines } from "./seen.js";

/** A call with many queries gets this many times the budget of one. */
const MAX_BUDGETS = 3;
/** An answer in full is still cut somewhere, as a host would cut a command's output. */
const FULL_TOKENS = 8000;
const HEADING_TOKENS = 20;

export interface SearchOptions {
  /** For one query, and as much again for its bodies. A call with several gets up to three times as much. */
  maxTokens?: number;
  /** What the conversation holds, shared with its other tools. Its owner clears it. */
  seen?: SeenLines;
  /** Follows a conversation's first answer, where it is heeded better than in a system prompt. */
  advice?: string;
}

type Request = Query & { bodies?: boolean };

/**
 * Searches for one conversation. A shortened answer that is asked for again missed its clue, and comes in full.
 * After such a miss, the next answer that would be shortened opens the breaker: from then on all come in full.
 */
export class Searcher {
  readonly #map: CodeMap;
  readonly #maxTokens: number;
  readonly #seen: SeenLines | undefined;
  readonly #advice: string;
  #hasAdvised = false;
  #shortened = new Set<string>();
  #hasMissed = false;

  constructor(map: CodeMap, { maxTokens = 2000, seen, advice = "" }: SearchOptions) {
    this.#map = map;
    this.#maxTokens = maxTokens;
    this.#seen = seen;
    this.#advice = advice;
  }

  reset(): void {
    this.#shortened.clear();
    this.#hasMissed = false;
    this.#hasAdvised = false;
  }

  async search(requests: Request[]): Promise<{ text: string; failures: number }> {
    const snapshot = this.#map.snapshot();
    let failures = 0;
    const found = await Promise.all(
      requests.map(async (request) => {
        const answer = await ask(this.#map, request).catch((error: unknown): Answer => {
          failures++;
          return { data: [], render: () => messageOf(error) };
        });
        return { request, answer, bodies: request.bodies ? await bodiesOf(snapshot, answer.hits ?? []) : [] };
      }),
    );
    const keys = requests.map(({ kind = "text", q, path }) => JSON.stringify([kind, q, path]));
    const isRepeat = keys.some((key) => this.#shortened.has(key));
    const inFull = isRepeat || this.#hasMissed;
    // With no conversation of its own, as over MCP, one agent's miss must not cost the others.
    if (!this.#seen) this.#shortened = new Set();
    else this.#hasMissed = inFull;

    const writer = new RegionWriter(snapshot, this.#seen, this.#seen !== undefined);
    const total = this.#maxTokens * Math.min(requests.length, MAX_BUDGETS);
    const [most, all] = inFull
      ? [Math.max(FULL_TOKENS, total), Math.max(FULL_TOKENS, total)]
      : [this.#maxTokens, total];
    const drafts = found.map(({ answer }) => answer.render(most));
    const shares = fairShares(drafts, all - requests.length * HEADING_TOKENS * Number(requests.length > 1));
    const bodyDrafts = found.map(({ bodies }) =>
      bodies.map(({ region }) => writer.draft(region)).join(" ".repeat(HEADING_TOKENS * 4)),
    );
    const bodyShares = fairShares(bodyDrafts, total);

    const texts = found.map(({ request: { kind = "text", q }, answer, bodies }, index) => {
      const heading = requests.length > 1 ? [writer.note(`## ${kind === "text" ? "" : `${kind} `}${q}`)] : [];
      const shown = fitting(writer, bodies, Math.min(bodyShares[index] ?? 0, this.#maxTokens) + HEADING_TOKENS);
      const regions = shown.map(({ region }) => writer.write(region, { maxTokens: Number.POSITIVE_INFINITY }).text);
      const share = shares[index] ?? 0;
      const budget = share < estimateTokens(drafts[index] ?? "") ? share : most;
      const { text, isShortened } = this.#list(snapshot, answer, budget, new Set(shown.flatMap(({ hits }) => hits)));
      if (isShortened) this.#shortened.add(keys[index] ?? "");
      const list = text ? [regions.length > 0 ? `## Hits\n${text}` : text] : [];
      return [...heading, ...regions, ...list].join("\n");
    });
    if (this.#advice && !this.#hasAdvised && failures < requests.length) {
      this.#hasAdvised = true;
      texts.push(`[${this.#advice}]`);
    }
    return { text: texts.join("\n\n"), failures };
  }

  #list(
    snapshot: Snapshot,
    answer: Answer,
    budget: number,
    inBodies: Set<Hit>,
  ): { text: string; isShortened: boolean } {
    const seen = this.#seen;
    const view: HitView = {
      inBodies,
      listed: new Map(),
      shownAs({ file, line }): number | undefined {
        const source = seen?.knows(file) && snapshot.source(file);
        const state = source ? seen?.stateOf(source, line) : undefined;
        return state?.readAs ?? state?.number;
      },
    };
    const text = answer.render(budget, view);
    for (const [hit, isListed] of seen ? view.listed : []) {
      const { file, line, text: row, from, to } = hit;
      const source = isListed && snapshot.source(file);
      // A line that was cut, or that changed since the search, was not shown.
      if (!source || source.lines[line - 1]?.trim() !== row) continue;
      seen?.add(source, line, false);
      if (from && to && showsRange(hit)) seen?.addEdges(source, from, to);
    }
    return { text, isShortened: [...view.listed.values()].includes(false) };
  }
}

/** The most useful bodies that fit, in the order of their places. */
function fitting(writer: RegionWriter, bodies: Body[], budget: number): Body[] {
  let left = budget;
  const kept = bodies.filter(({ region }) => {
    const cost = HEADING_TOKENS + estimateTokens(writer.draft(region));
    if (cost > left) return false;
    left -= cost;
    return true;
  });
  const files = kept.map(({ region }) => region.file);
  return kept.sort(({ region: a }, { region: b }) => files.indexOf(a.file) - files.indexOf(b.file) || a.from - b.from);
}
