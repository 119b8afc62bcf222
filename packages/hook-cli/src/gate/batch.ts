import path from "node:path";
import { normalizeArguments, withBlocksParsed } from "@devflow/batch-edit/arguments";
import type { Job } from "../job.js";
import { fieldsOf, listOf, stringOf } from "../payload.js";
import { judgeBatch } from "../permission/judge.js";
import { grantPermit, revokePermit } from "../permission/permit.js";
import type { Decision, HookEvent, Payload } from "../types.js";
import { noteRefusal } from "./refusal.js";
import { refuseUnclearPaths } from "./relative-paths.js";
import { forgetRun } from "./run-log.js";

export function permitBatch(job: Job<"batch">): Decision | undefined {
  const { event, host } = job;
  if (host.canAsk) revokePermit(event.input);
  const unclear = unclearPaths(event);
  if (unclear) noteRefusal(event);
  const decision = unclear ?? judgeBatch(job, namedFiles(event.input, event.dir), shellEquivalents(event.input));
  if (host.canAsk && decision?.kind !== "deny") grantPermit(event.input);
  forgetRun(event);
  return decision;
}

/** The entries as the tool will read them. */
function entriesOf(input: unknown): Payload[] {
  try {
    return listOf(fieldsOf(normalizeArguments(withBlocksParsed(fieldsOf(input)))).replacements);
  } catch {
    // The tool refuses the call, and says why.
    return [];
  }
}

function unclearPaths(event: HookEvent<"batch">): Decision | undefined {
  const entries = entriesOf(event.input);
  const copied = entries.flatMap(({ from }) => stringOf(from) ?? []);
  const written = entries
    .flatMap(({ file_path, op, new_str }) => [file_path, op === "move" && new_str])
    .flatMap((file) => stringOf(file) ?? []);
  return refuseUnclearPaths(event, copied, written);
}

/** The batch's files, if its `file_path` fields name them all. A rename, a move or a copy reaches others. */
function namedFiles(input: unknown, dir: string): string[] | undefined {
  const { resume } = fieldsOf(input);
  const entries = entriesOf(input);
  if (resume || entries.some(({ op, from }) => from || op === "rename" || op === "move")) return undefined;
  const files = entries.map(({ file_path }) => stringOf(file_path) ?? "");
  // Not normalised: `..` after a link leads elsewhere than its spelling says.
  const whole = (file: string): string => (path.isAbsolute(file) ? file : `${dir}${path.sep}${file}`);
  return files.length > 0 && files.every(Boolean) ? files.map(whole) : undefined;
}

/** The host's Edit tool can neither move nor delete a file: its agent would need these commands. */
function shellEquivalents(input: unknown): string[] {
  return entriesOf(input).flatMap(({ op, at, old_str }) => {
    if (op === "move") return "mv";
    return op === "delete" && !at && !old_str ? "rm" : [];
  });
}
