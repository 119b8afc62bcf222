import { messageOf } from "@devflow/core/errors";
import { defineTool, type Tool, type ToolContext } from "@devflow/core/tool";
import * as z from "zod";
import type { BatchEditor } from "../editor.js";
import { normalizeArguments } from "./arguments.js";
import { HeldBatches } from "./held-batches.js";
import { describeFailures, describeSuccess } from "./reply.js";

interface ReplaceBatchOptions {
  /** Adds the argument `check`. When that is set, this runs after the commit and its text ends the reply. */
  afterCommit?: (context: ToolContext) => Promise<string>;
}

const EXCERPT_CHARS = 40;

/** The `replace_batch` tool. It holds what was sound in a refused batch, so that only corrections are sent again. */
export function replaceBatchTool(editor: BatchEditor, { afterCommit }: ReplaceBatchOptions = {}): Tool {
  const held = new HeldBatches();
  const entry = z.strictObject({
    file_path: z.string(),
    old_str: z.string(),
    new_str: z.string(),
    count: z.int().optional(),
  });
  const fields = {
    replacements: z.array(entry, {
      error: ({ input }) =>
        typeof input === "string" ? "Text that is not valid JSON. Send the array itself" : undefined,
    }),
    resume: z.string().optional(),
    dry_run: z.boolean().optional(),
  };
  const withCheck = z.strictObject({ ...fields, check: z.boolean().optional() });
  const schema = (afterCommit ? withCheck : z.strictObject(fields)) as typeof withCheck;

  return defineTool({
    name: "replace_batch",
    description: [
      "Edit files: put all edits you can decide now, across files, in one call. All apply or none.",
      "Each old_str must match the file as it was before this call exactly, once (or count times), without overlap.",
      "Empty old_str creates a file.",
      ...(editor.cwd === undefined ? ["Paths are absolute."] : []),
      "resume: id of a held batch to add to.",
      ...(afterCommit ? ["check: then run the project's checks."] : []),
    ].join(" "),
    effect: "write",
    schema,
    prepareInput: normalizeArguments,
    async handler({ replacements: sent, resume, dry_run: dryRun, check }, context) {
      const batch = resume ? [...sent, ...held.take(resume, sent)] : sent;
      const result = await editor.apply(batch, { dryRun, signal: context.signal });

      if (result.status === "refused") {
        const label = (at: number): string =>
          at < sent.length ? `#${at + 1}` : `held ${JSON.stringify(batch[at]?.old_str.slice(0, EXCERPT_CHARS))}`;
        const lines = [describeFailures(result.failures, editor, label)];
        const failed = new Set(result.failures.flatMap(({ entries }) => entries));
        const tooLarge = result.failures.some(({ code, entries }) => code === "limit" && entries.length === 0);
        const sound = tooLarge ? [] : batch.filter((_, at) => !failed.has(at));
        if (sound.length > 0) {
          const id = held.hold(sound, { remind: !dryRun });
          const send = failed.size > 0 ? "only the corrected entries" : '"replacements":[]';
          lines.push(
            `The rest (${sound.length}) is held. To apply it all, call again with "resume":"${id}" and ${send}.`,
          );
        }
        return { text: lines.join("\n"), isError: true };
      }

      const lines = [describeSuccess(result, editor)];
      const idle = sent.flatMap(({ old_str, new_str }, at) => (old_str && old_str === new_str ? `#${at + 1}` : []));
      if (idle.length > 0) lines.push(`Note: new_str is the same as old_str in ${idle.join(", ")}.`);
      if (result.status === "previewed") {
        lines.push(
          `To apply it, call again with "resume":"${held.hold(batch, { remind: false })}" and "replacements":[].`,
        );
      } else {
        lines.push(held.afterCommit(batch) ?? "");
        // The edit stands whatever the checks do, so their failure to run must not read as a refusal.
        if (check)
          lines.push((await afterCommit?.(context).catch((error) => `Checks did not run: ${messageOf(error)}`)) ?? "");
      }
      return { text: lines.filter(Boolean).join("\n") };
    },
  });
}
