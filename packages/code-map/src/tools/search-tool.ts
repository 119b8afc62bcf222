import { defineTool, type Tool } from "@devflow/core/tool";
import * as z from "zod";
import type { CodeMap } from "../queries/code-map.js";
import { QUERY_KINDS } from "./ask.js";
import { Searcher, type SearchOptions } from "./searcher.js";

const MAX_QUERIES = 20;

const query = z.object({
  kind: z.enum(QUERY_KINDS).optional(),
  q: z.string(),
  path: z.string().optional(),
  bodies: z.boolean().optional(),
});

export function searchTool(map: CodeMap, options: SearchOptions = {}): Tool {
  const searcher = new Searcher(map, options);
  return defineTool({
    name: "search",
    description:
      "Search code; batch queries. q: regex (text, the default), glob (files), path (outline), else a symbol. path: folder or glob. bodies: also read the symbols around the hits.",
    // A bare string is a text query. Models write that, though the schema does not spend tokens on offering it.
    schema: z.object({
      queries: z.array(z.preprocess((value) => (typeof value === "string" ? { q: value } : value), query)),
    }),
    effect: "read",
    async handler({ queries }) {
      if (queries.length === 0 || queries.length > MAX_QUERIES)
        return { text: `Give 1 to ${MAX_QUERIES} queries.`, isError: true };
      const { text, failures } = await searcher.search(queries);
      return { text, isError: failures === queries.length };
    },
    onConversationStart: () => searcher.reset(),
  });
}
