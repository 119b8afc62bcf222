// The mode is enforced when a tool runs and told in a message. Other tools or another prompt would lose the cache.
import type { Tool, ToolResult } from "@devflow/core/tool";

export type ChatMode = "edit" | "plan";

export const MODE_NEWS: Record<ChatMode, string> = {
  plan: "Plan mode is on: every write is refused. Look into the task, then reply with a plan as a numbered list.",
  edit: "Plan mode is off: you may edit now.",
};

/** A sandboxed `shell` is let through, as the sandbox then lets it write nothing. */
export function unlessPlanning(tool: Tool, isPlanning: () => boolean, sandbox: boolean): Tool {
  if (tool.effect === "read" || (tool.name === "shell" && sandbox)) return tool;
  const why = tool.name === "shell" ? "runs no command without a sandbox. Use read and search" : "allows no change";
  return {
    ...tool,
    handler: (input, context): Promise<ToolResult> | ToolResult =>
      isPlanning()
        ? { text: `Not run: plan mode ${why}. Only the user can end it.`, isError: true }
        : tool.handler(input, context),
  };
}
