// Shows what a role's command has changed in the files, as its edits are shown.
import type { Tool, ToolResult } from "@devflow/core/tool";
import { changedPaths, diffBetween, snapshot } from "@devflow/workspace";
import { filesInPatch, SHOWN_FILES } from "../tools/file-diff.js";
import type { Stage } from "./stage.js";

export class CommandEdits {
  readonly #stage: Pick<Stage, "dir" | "artifacts" | "report">;
  #before: string | undefined;

  constructor(stage: Pick<Stage, "dir" | "artifacts" | "report">) {
    this.#stage = stage;
  }

  /** For when no check is altering the files any more. */
  async beforeCommand(): Promise<void> {
    this.#before = await snapshot(this.#stage.dir).catch(() => undefined);
  }

  showing(tool: Tool): Tool {
    const handler: Tool["handler"] = async (input, context): Promise<ToolResult> => {
      const result = await tool.handler(input, context);
      // The command has run, so a diff that cannot be shown must not read as its failure.
      await this.#show(context.meta?.id as string).catch(() => {});
      return result;
    };
    return tool.effect === "command" ? { ...tool, handler } : tool;
  }

  async #show(id: string): Promise<void> {
    const { dir, artifacts, report } = this.#stage;
    const before = this.#before;
    this.#before = undefined;
    const after = before && (await snapshot(dir));
    if (!before || !after || after === before) return;
    const { length } = await changedPaths(dir, before, after);
    if (length > SHOWN_FILES) return report({ type: "note", text: `The command changed ${length} files.` });
    report({ type: "edit", id, files: filesInPatch(`${await diffBetween(dir, before, after)}\n`, artifacts.redact) });
  }
}
