import path from "node:path";
import type { Job } from "../job.js";
import { fieldsOf, listOf, stringOf } from "../payload.js";
import { judgeBatch } from "../permission/judge.js";
import { grantPermit, revokePermit } from "../permission/permit.js";
import type { Decision } from "../types.js";
import { forgetRun } from "./run-log.js";

export function permitBatch(job: Job<"batch">): Decision | undefined {
  const { event, host } = job;
  if (host.canAsk) revokePermit(event.input);
  const decision = judgeBatch(job, namedFiles(event.input));
  if (host.canAsk && decision?.kind !== "deny") grantPermit(event.input);
  forgetRun(event);
  return decision;
}

/** The batch's files, if the input has the one form that names them all. */
function namedFiles(input: unknown): string[] | undefined {
  const { replacements, resume } = fieldsOf(input);
  const files = listOf(replacements).map(({ file_path }) => stringOf(file_path) ?? "");
  return !resume && files.length > 0 && files.every((file) => path.isAbsolute(file)) ? files : undefined;
}
