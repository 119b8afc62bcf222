import { rm } from "node:fs/promises";
import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import {
  onDeliveredTree,
  putBackSetAside,
  restore,
  snapshot,
  stepRunner,
  type Verdict,
  verify,
} from "@devflow/workspace";
import type { RunFolders } from "../state/folders.js";
import { lastChecks } from "../state/history.js";
import type { Job } from "../state/types.js";
import { workOf } from "./left-off.js";
import type { Run } from "./stage.js";

/** The engine's own runs of the project's checks in one stage. */
export class Checker {
  latest: Verdict | undefined;
  #reusable: Verdict | undefined;

  constructor(
    private readonly run: Run,
    private readonly job: Job,
  ) {
    this.#reusable = lastChecks(job.state);
  }

  /** After a model's command, the same tree may stand on other ignored files, such as changed dependencies. */
  forget(): void {
    this.#reusable = undefined;
  }

  /** Checks the working tree, unless the engine has already seen this very tree pass. */
  async check(): Promise<Verdict> {
    const tree = await snapshot(this.run.dir);
    const known = this.#reusable;
    this.latest = known && known.status !== "failed" && known.run.tree === tree ? known : await this.#checkDelivered();
    this.#reusable = this.latest;
    return this.latest;
  }

  async #checkDelivered(): Promise<Verdict> {
    const { artifacts, dir, folders, shells } = this.run;
    const runStep = stepRunner((await shells.open()).spawn, { dir, artifacts, signal: this.job.signal });
    const options = { ...workOf(this.job.state), runStep, source: folders.root };
    return onDeliveredTree(dir, options, async ({ tree, doubts, problems }) => {
      const verdict = await this.#verify(tree);
      const status = verdict.status === "passed" && doubts.length > 0 ? "unverified" : verdict.status;
      return { ...verdict, status, doubts, text: [verdict.text, ...problems, ...doubts].join("\n") };
    });
  }

  async #verify(tree: string): Promise<Verdict> {
    const { artifacts, config, dir, shells, folders, report } = this.run;
    const { commands, baseline } = this.job.state.history[0]?.facts ?? {};
    if (!commands || !baseline)
      throw new Error("This run has no baseline: its workflow must begin with the prepare stage.");
    await writeAtomic(treeBeforeChecks(folders), tree);
    try {
      return await verify({
        ecosystems: this.run.plugins.ecosystems,
        commands,
        baseline,
        dir: dir,
        config: config,
        artifacts: artifacts,
        shell: await shells.open(),
        fold: shells.router().fold,
        signal: this.job.signal,
        onCommand: (command) => report({ type: "command", command }),
      });
    } finally {
      await rm(treeBeforeChecks(folders));
    }
  }
}

const treeBeforeChecks = ({ work }: RunFolders): string => path.join(work, "tree-before-checks");

/** If a process was killed while the checks ran, puts back what they had rewritten, so that it is not taken for work. */
export async function undoKilledChecks(folders: RunFolders): Promise<void> {
  const tree = await readTextIfPresent(treeBeforeChecks(folders));
  if (tree) await restore(folders.clone, tree);
  await rm(treeBeforeChecks(folders), { force: true });
  putBackSetAside(folders.clone);
}
