import { inputError } from "@devflow/core/errors";
import type { Hit, Outline } from "../common/types.js";
import type { CodeMap } from "../queries/code-map.js";
import { renderCallees, renderCallers, renderDefinitions, renderImpact, renderMatches } from "../render/answers.js";
import { shareBudget } from "../render/budget.js";
import { type HitView, renderFiles } from "../render/hits.js";
import { renderOutline } from "../render/outline.js";

export const QUERY_KINDS = ["text", "files", "outline", "definition", "callers", "callees", "impact"] as const;
const MAX_OUTLINES = 40;

export interface Query {
  kind?: (typeof QUERY_KINDS)[number];
  q: string;
  path?: string;
  /** For `impact`. */
  depth?: number;
}

export interface Answer {
  /** For programs: the main list of the result. */
  data: unknown;
  /** For models and people. */
  render(budget: number, view?: HitView): string;
  /** The places whose code a reader may want next. */
  hits?: Hit[];
}

/** Runs one query of any kind, for the search tool and the command line alike. */
export async function ask(map: CodeMap, { kind = "text", q, ...options }: Query): Promise<Answer> {
  switch (kind) {
    case "text": {
      const matches = await map.search(q, options);
      return { data: matches.hits, hits: matches.hits, render: (budget, view) => renderMatches(matches, budget, view) };
    }
    case "files":
      return listing(await map.files(q, options));
    case "outline":
      return outlines(map, map.snapshot().kindOf(q) || !options.path ? q : options.path);
    case "definition": {
      const definitions = await map.definition(q, options);
      return {
        data: definitions,
        hits: definitions,
        render: (budget, view) => renderDefinitions(q, definitions, budget, view),
      };
    }
    case "callers": {
      const callers = await map.callers(q, options);
      return {
        data: callers.calls,
        hits: [...callers.definitions, ...callers.calls, ...callers.uses],
        render: (budget, view) => renderCallers(q, callers, budget, view),
      };
    }
    case "callees": {
      const callees = await map.callees(q, options);
      return {
        data: callees.callees,
        hits: [...callees.definitions, ...callees.callees],
        render: (budget, view) => renderCallees(q, callees, budget, view),
      };
    }
    case "impact": {
      const impact = await map.impact(q, options);
      return {
        data: impact,
        hits: [...impact.definitions, ...impact.reached],
        render: (budget, view) => renderImpact(q, impact, budget, view),
      };
    }
  }
}

function listing(files: string[]): Answer {
  return { data: files, render: (budget) => (files.length > 0 ? renderFiles(files, budget) : "No files match.") };
}

/** One file, or the source files of a folder or glob. */
async function outlines(map: CodeMap, target: string): Promise<Answer> {
  const snapshot = map.snapshot();
  const isOneFile = snapshot.isFile(target);
  const files = isOneFile
    ? [target]
    : (await map.files("", { path: target })).filter((file) => snapshot.languageOf(file) && snapshot.source(file));
  if (files.length > MAX_OUTLINES) {
    throw inputError(
      "too-many-files",
      `${target} holds too many files to outline. Choose among:\n${renderFiles(files, 1000)}`,
    );
  }
  const all: Outline[] = await Promise.all(files.map((file) => map.outline(file)));
  return {
    data: all.flatMap(({ symbols }) => symbols),
    render: (budget) =>
      shareBudget(
        all.map((outline) => (share) => renderOutline(outline, share)),
        budget,
      ).join("\n") || "No source files there.",
  };
}
