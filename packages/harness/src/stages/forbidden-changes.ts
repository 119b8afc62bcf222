// What a role may not change. File tools refuse it outright; commands and MCP servers are caught here afterwards.
import { CONFIG_FILE } from "@devflow/core/project";
import { changedPaths, type LeftOff, restorePaths, settleTree, textAt, undoSubmoduleEdits } from "@devflow/workspace";
import { usersTree } from "./approved-command.js";
import type { Role } from "./role.js";
import type { Stage } from "./stage.js";

interface Outcome {
  /** What to tell the role. */
  problems: string[];
  leftOff: LeftOff[];
}

/** Settles what the stage's commit will hold, and puts back every forbidden change. */
export async function undoForbiddenChanges(role: Role, stage: Stage): Promise<Outcome> {
  const { dir } = stage;
  const start = await usersTree(stage);
  const { tree: now, leftOff, problems } = await settleTree(dir, await stage.checker.work());
  const forbidden: string[] = [];
  for (const file of await changedPaths(dir, start, now)) {
    const fixedPart = role.fixedPartOf?.(file, stage);
    const changesFixedPart =
      fixedPart && fixedPart(await textAt(dir, start, file)) !== fixedPart(await textAt(dir, now, file));
    const isClosed = !role.abilities.includes("edit") || file === CONFIG_FILE || role.forbids?.(file, stage);
    if (isClosed || changesFixedPart) forbidden.push(file);
  }
  await restorePaths(dir, start, forbidden);
  problems.push(...(await undoSubmoduleEdits(dir)));
  if (forbidden.length > 0)
    problems.push(
      `Your role may not change ${forbidden.join(", ")} in that way: it was undone. Judge again without it.`,
    );
  return { problems, leftOff };
}
