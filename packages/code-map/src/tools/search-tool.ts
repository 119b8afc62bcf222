import { messageOf } from "@devflow/core/errors";
import { defineTool, type Tool } from "@devflow/core/tool";
import * as z from "zod";
import type { CodeMap } from "../queries/code-map.js";
import { shareBudget } from "../render/budget.js";
import { ask, QUERY_KINDS } from "./ask.js";

const MAX_QUERIES = 20;

export interface SearchToolOptions {
  /** For one query. A call with several gets up to three times as much. */
  maxTokens?: number;
}

const query = z.object({ kind: z.enum(QUERY_KINDS).optional(), q: z.string(), path: z.string().optional() });

export function searchTool(map: CodeMap, { maxTokens = 2000 }: SearchToolOptions = {}): Tool {
  return defineTool({
    name: "search",
    description:
      "Search code; batch queries. q: regex for text (default), glob for files, path for outline, else name, Class.name or path#name. path: folder or glob. Hits are path:line [symbol] text.",
    // A bare string is a text query. Models write that, though the schema does not spend tokens on offering it.
    schema: z.object({
      queries: z.array(z.preprocess((value) => (typeof value === "string" ? { q: value } : value), query)),
    }),
    effect: "read",
    async handler({ queries }) {
      if (queries.length === 0 || queries.length > MAX_QUERIES)
        return { text: `Give 1 to ${MAX_QUERIES} queries.`, isError: true };
      let failures = 0;
      const parts = await Promise.all(
        queries.map(async (one) => {
          const heading = queries.length > 1 ? `## ${one.kind ?? "text"} ${one.q}\n` : "";
          const { render } = await ask(map, one).catch((error: unknown) => {
            failures++;
            return { render: () => messageOf(error) };
          });
          return (budget: number) => heading + render(Math.min(budget, maxTokens));
        }),
      );
      const text = shareBudget(parts, maxTokens * Math.min(queries.length, 3)).join("\n\n");
      return { text, isError: failures === queries.length };
    },
  });
}
