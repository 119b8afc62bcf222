import type { Tool, ToolResult } from "@devflow/core/tool";

/**
 * A model may send its last batch again with a new handoff, as after a rollover. Its edits are all in place, so that is
 * no failure, and must not hold back the calls behind it.
 */
export function allowingRepeat(tool: Tool): Tool {
  let lastApplied: string | undefined;
  return {
    ...tool,
    async handler(input, context): Promise<ToolResult> {
      const result = await tool.handler(input, context);
      const batch = JSON.stringify(input);
      if (!result.isError) lastApplied = batch;
      const isRepeat = result.isError && batch === lastApplied && result.text.includes("already applied");
      return isRepeat ? { text: "Nothing changed: you applied this batch before." } : result;
    },
  };
}
