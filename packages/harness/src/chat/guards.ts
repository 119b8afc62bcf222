// What stands between a chat's model and its tools.
import type { Tool, ToolResult } from "@devflow/core/tool";
import type { Checkpoints } from "@devflow/workspace";
import type { Confirm } from "../state/consent.js";
import { namesIn } from "../tools/guard-saves.js";
import type { LossGuard } from "./losses.js";
import { unlessPlanning } from "./plan-mode.js";

interface Guards {
  checkpoints: Checkpoints;
  losses: LossGuard;
  sandbox: boolean;
  confirm: Confirm | undefined;
  keepingSaves(tool: Tool): Tool;
  isPlanning(): boolean;
  /** Told when the step of a command has been recorded. */
  afterCommand(callId: string): Promise<void>;
}

export function guarded(tool: Tool, guards: Guards): Tool {
  const { checkpoints, losses, sandbox, confirm, isPlanning } = guards;
  const kept = guards.keepingSaves(tool);
  if (tool.effect === "read") return kept;
  const undoable: Tool = {
    ...tool,
    async handler(input, context): Promise<ToolResult> {
      const edits = tool.effect === "write" ? namesIn(input) : undefined;
      const result = await checkpoints.step(() => kept.handler(input, context), { edits });
      if (!edits) await guards.afterCommand(context.meta?.id as string);
      return result;
    },
  };
  // Checked behind the question, as the mode may change while the user decides.
  const allowed = unlessPlanning(undoable, isPlanning, sandbox);
  if (tool.name !== "shell") return allowed;
  const asking = losses.asking(allowed, confirm, sandbox);
  return { ...tool, handler: (input, context) => (isPlanning() ? allowed : asking).handler(input, context) };
}
