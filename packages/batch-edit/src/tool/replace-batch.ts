import { messageOf } from "@devflow/core/errors";
import { defineTool, type Tool, type ToolContext } from "@devflow/core/tool";
import * as z from "zod";
import type { BatchEditor } from "../editor.js";
import { type Edit, OPERATIONS } from "../types.js";
import { normalizeArguments, withBlocksParsed } from "./arguments.js";
import { BLOCKS_GUIDE } from "./blocks.js";
import { HeldBatches } from "./held-batches.js";
import { describeFailures, describeSuccess } from "./reply.js";

interface ReplaceBatchOptions {
  /** Adds the argument `check`. When that is set, this runs after the commit and its text ends the reply. */
  afterCommit?: (context: ToolContext) => Promise<string>;
  /** Offers the argument `blocks`, in place of the longer entries. Whatever guards the call must see it parsed. */
  blocks?: boolean;
}

const EXCERPT_CHARS = 40;

/** The `replace_batch` tool. It holds what was sound in a refused batch, so that only corrections are sent again. */
export function replaceBatchTool(editor: BatchEditor, { afterCommit, blocks }: ReplaceBatchOptions = {}): Tool {
  const held = new HeldBatches();
  const entry = z.strictObject({
    file_path: z.string().optional(),
    old_str: z.string().optional(),
    through: z.string().optional(),
    at: z.string().optional(),
    op: z.enum(OPERATIONS.filter((op) => op !== "rename" || editor.locator.renameSites)).optional(),
    new_str: z.string().optional(),
    count: z.int().optional(),
    from: z.string().optional(),
  });
  const hasAddresses = editor.locator.symbolLines || editor.locator.isAsRead;
  // `from` names a second file, which only a guard that is ready for blocks looks for.
  const accepted = blocks ? entry : entry.omit(hasAddresses ? { from: true } : { from: true, at: true });
  const fields = {
    replacements: z.array(accepted as typeof entry, {
      error: ({ input }) =>
        typeof input === "string" ? "Text that is not valid JSON. Send the array itself" : undefined,
    }),
    resume: z.string().optional(),
    dry_run: z.boolean().optional(),
  };
  const withCheck = z.strictObject({ ...fields, check: z.boolean().optional() });
  const schema = (afterCommit ? withCheck : z.strictObject(fields)) as typeof withCheck;
  const offeredWithBlocks = z
    .object({
      blocks: z.string(),
      replacements: z.array(z.object(entry.pick({ file_path: true, old_str: true, new_str: true, count: true }).shape)),
      resume: fields.resume,
      ...(afterCommit && { check: z.boolean() }),
    })
    .partial();

  return defineTool({
    name: "replace_batch",
    description: [
      "Edit files: put all edits you can decide now in one call. All apply or none, to the files as they were before it.",
      blocks ? `${BLOCKS_GUIDE} replacements: exact text, for part of a long line.` : describeEntries(editor),
      ...(afterCommit ? ["check: then run the project's checks."] : []),
    ].join(" "),
    effect: "write",
    schema,
    offeredSchema: blocks ? offeredWithBlocks : undefined,
    prepareInput: (input) => normalizeArguments(blocks ? withBlocksParsed(input) : input),
    async handler({ replacements, resume, dry_run: dryRun, check }, context) {
      const sent = replacements.map(({ file_path = "", ...rest }): Edit => ({ file_path, ...rest }));
      const batch = resume ? [...sent, ...held.take(resume, sent)] : sent;
      const confirmLines = (at: number, text: string): boolean => held.confirmLines(batch[at] as Edit, text);
      const result = await editor.apply(batch, { dryRun, confirmLines, signal: context.signal });

      if (result.status === "refused") {
        const label = (at: number): string =>
          at < sent.length ? `#${at + 1}` : `held ${JSON.stringify(excerptOf(batch[at] as Edit))}`;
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
      const idle = sent.flatMap(({ old_str, new_str, op, through }, at) =>
        old_str && old_str === new_str && !op && !through ? `#${at + 1}` : [],
      );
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

/** Paid for in every conversation, so it tells only of what this editor can do. Refusals explain `resume`. */
function describeEntries({ cwd, locator }: BatchEditor): string {
  const addresses = [
    locator.symbolLines && "a symbol",
    locator.isAsRead && "lines as read or search gave them: 12 or 12-20",
  ].filter(Boolean);
  const at = addresses.length > 0 ? `at (cheapest; ${addresses.join(", or ")}), ` : "";
  return [
    cwd === undefined && "Paths are absolute.",
    "Omit file_path to repeat the last.",
    `Name a place by ${at}old_str (exact, once or count times), or old_str and through (first and last line, both unique).`,
    "new_str replaces it; with no place it creates the file.",
    "op before/after (insert new_str as lines) and delete act on the place, else the whole file.",
    "move: the file to path new_str.",
    locator.renameSites && "rename: the symbol at, and its uses, to new_str.",
  ]
    .filter(Boolean)
    .join(" ");
}

function excerptOf({ old_str, at, op }: Edit): string {
  return (old_str || at || op || "").slice(0, EXCERPT_CHARS);
}
