// The user may edit beside a run in place. The run has a step open only while it acts, so a save between steps is theirs.
import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { resolveLinks } from "@devflow/core/paths";
import { type Checkpoints, changedPaths, replacedVersions, snapshot, withPathsFrom } from "@devflow/workspace";
import { treeAfterApproval, usersTree } from "../stages/approved-command.js";
import type { Run, Sharing } from "../stages/stage.js";
import { checkpointsDir } from "../state/folders.js";
import { noteOwner } from "../state/owner.js";
import type { Handler, Job } from "../state/types.js";
import { guardSaves } from "../tools/guard-saves.js";
import { inFolder } from "./in-place.js";

export interface SharedFolder extends Sharing {
  wrapStage(handler: Handler): Handler;
}

export const describeReplaced = ({ name, copy }: { name: string; copy: string }): string =>
  `The run put back ${name}. If the change was yours, it is in ${copy}`;

/** Resolves once the step has begun, to what ends it. */
function beginStep(checkpoints: Checkpoints): Promise<() => Promise<void>> {
  return new Promise((begun, fail) => {
    const step: Promise<void> = checkpoints.step(
      () =>
        new Promise<void>((end) =>
          begun(() => {
            end();
            return step;
          }),
        ),
    );
    step.catch(fail);
  });
}

export function shareFolder(
  { folders, report, shells }: Pick<Run, "folders" | "report" | "shells">,
  checkpoints: Checkpoints,
): SharedFolder {
  const { id, root, work } = folders;
  const treeAtRest = path.join(work, "tree-at-rest");
  /** The real paths of the files that the user has saved. */
  const saved = new Set<string>();
  const guard = guardSaves(root, 0, (file) => saved.has(file));
  let job: Job | undefined;
  let actors = 0;
  let endStep: (() => Promise<void>) | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** So that they are not undone as something that the role may not change. */
  async function noteSaves(job: Job): Promise<void> {
    const [left, stage] = [await readTextIfPresent(treeAtRest), { ...job, folders }];
    const start = left && (await usersTree(stage));
    const now = start && (await snapshot(root));
    if (now && now !== left) {
      const names = await changedPaths(root, left, now);
      for (const name of names) saved.add(path.join(resolveLinks(root), name));
      await writeAtomic(treeAfterApproval(stage), await withPathsFrom(root, start, now, names));
    }
    await writeAtomic(treeAtRest, "");
  }

  async function openOrCloseStep(): Promise<void> {
    if (job && actors > 0 && !endStep) {
      endStep = await beginStep(checkpoints);
      await noteSaves(job);
    } else if (endStep && (!job || (actors === 0 && !(await shells.hasJobs())))) {
      const end = endStep;
      endStep = undefined;
      await writeAtomic(treeAtRest, await snapshot(root).catch(() => "")).finally(end);
    }
  }

  function settle(): Promise<void> {
    const settled = queue.then(openOrCloseStep);
    queue = settled.catch(() => {});
    return settled;
  }

  async function counting<T>(change: 1 | -1, work: () => Promise<T>): Promise<T> {
    actors += change;
    try {
      await settle();
      return await work();
    } finally {
      actors -= change;
      await settle();
    }
  }

  return {
    acting: (work) => counting(1, work),
    waiting: (work) => counting(-1, work),
    wrapTool(tool): ReturnType<Sharing["wrapTool"]> {
      const guarded = guard(tool);
      if (tool.effect === "read") return guarded;
      return { ...tool, handler: (input, context) => counting(1, async () => guarded.handler(input, context)) };
    },
    wrapStage: (handler) => async (given) => {
      await noteOwner(checkpointsDir(id), { root });
      const known = new Set(replacedVersions(id).map(({ copy }) => copy));
      return inFolder(folders, async () => {
        job = given;
        try {
          return await counting(1, async () => handler(given));
        } finally {
          job = undefined;
          await settle();
          for (const version of replacedVersions(id))
            if (!known.has(version.copy)) report({ type: "note", text: describeReplaced(version) });
        }
      });
    },
  };
}
