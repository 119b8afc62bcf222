// What a role may not change. File tools refuse it outright; commands and MCP servers are caught here afterwards.
import { readTextIfPresent } from "@devflow/core/files";
import { CONFIG_FILE } from "@devflow/core/project";
import {
  changedPaths,
  ignoreNewPrograms,
  restorePaths,
  snapshot,
  textAt,
  undoSubmoduleEdits,
} from "@devflow/workspace";
import { lastCommit } from "../state/history.js";
import { treeAfterApproval } from "./approved-command.js";
import type { Role } from "./role.js";
import type { Stage } from "./stage.js";

/** Puts back every forbidden change, and returns what to tell the role. */
export async function undoForbiddenChanges(role: Role, stage: Stage): Promise<string[]> {
  const { dir } = stage;
  // What an approved command changed is the user's doing.
  const start = (await readTextIfPresent(treeAfterApproval(stage))) ?? lastCommit(stage.state);
  const now = await snapshot(dir);
  const programs = await ignoreNewPrograms(dir, start, now);
  if (programs.length > 0)
    stage.report({ type: "note", text: `Build output stays off the branch: ${programs.join(", ")}` });
  const forbidden: string[] = [];
  for (const file of await changedPaths(dir, start, now)) {
    if (programs.includes(file)) continue;
    const fixedPart = role.fixedPartOf?.(file, stage);
    const changesFixedPart =
      fixedPart && fixedPart(await textAt(dir, start, file)) !== fixedPart(await textAt(dir, now, file));
    const isClosed = !role.abilities.includes("edit") || file === CONFIG_FILE || role.forbids?.(file, stage);
    if (isClosed || changesFixedPart) forbidden.push(file);
  }
  await restorePaths(dir, start, forbidden);
  const problems = await undoSubmoduleEdits(dir);
  if (forbidden.length === 0) return problems;
  return [
    ...problems,
    `Your role may not change ${forbidden.join(", ")} in that way: it was undone. Judge again without it.`,
  ];
}
