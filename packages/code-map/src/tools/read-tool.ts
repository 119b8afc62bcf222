import { defineTool, type Tool } from "@devflow/core/tool";
import * as z from "zod";
import type { CodeMap } from "../queries/code-map.js";
import { Reader, type ReadOptions } from "./reader.js";

const MAX_TARGETS = 50;

export function readTool(map: CodeMap, options: ReadOptions = {}): Tool {
  const reader = new Reader(map, options);
  return defineTool({
    name: "read",
    description: `Read several places at once: "path:10-24,90-99", "path#name" (symbol, heading or test title), "Symbol", "path" (a long file gives its outline), "folder".${options.seen ? ' "15|" marks line 15 and is not in the file.' : ""}`,
    schema: z.object({ targets: z.array(z.string()) }),
    effect: "read",
    async handler({ targets }) {
      if (targets.length === 0 || targets.length > MAX_TARGETS)
        return { text: `Give 1 to ${MAX_TARGETS} targets.`, isError: true };
      const { text, hasRead } = await reader.read(targets);
      return { text, isError: !hasRead };
    },
    onConversationStart: () => reader.reset(),
  });
}
