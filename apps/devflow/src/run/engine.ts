import path from "node:path";
import { type Answer, drive, RunStore } from "@devflow/workflow";
import { clearStaleLocks, commitAll } from "@devflow/workspace";
import type { Setup } from "../harness/setup.js";
import { Workbench } from "../harness/workbench.js";
import { developer, solo } from "../roles/builders.js";
import { reviewer, tester } from "../roles/judges.js";
import { knowledge } from "../roles/knowledge-engineer.js";
import { architect, main, scope } from "../roles/planners.js";
import { undoKilledChecks } from "../stages/checker.js";
import { leaderStage } from "../stages/leader.js";
import { modelStage } from "../stages/model-stage.js";
import { prepareStage } from "../stages/prepare.js";
import type { Run } from "../stages/stage.js";
import type { RunFolders } from "./folders.js";
import { handOver } from "./hand-over.js";
import type { Report } from "./progress.js";
import type { Handler, RoleName, State, Store } from "./types.js";

const SPECS = { solo, scope, architect, developer, reviewer, tester, knowledge, main };

export interface EngineOptions extends Setup {
  report: Report;
  ask(state: State, signal: AbortSignal): Promise<Omit<Answer, "dispatch"> | undefined>;
  signal?: AbortSignal;
}

function handlersFor(run: Run): Record<string, Handler> {
  const { dir, plugins } = run.bench;
  const played = Object.entries(SPECS).map(([role, spec]) => [role, modelStage(role as RoleName, spec, run)] as const);
  const added = plugins.stages.map(({ role, handler }): [string, Handler] => [
    role,
    async (job) => {
      const result = await handler({ ...job, dir });
      return result.type === "paused"
        ? result
        : { ...result, facts: { commit: await commitAll(dir, `Run the ${job.dispatch.stage} stage`) } };
    },
  ]);
  const all = [["engine", prepareStage(run)] as const, ["leader", leaderStage(run)] as const, ...played, ...added];
  return Object.fromEntries(
    all.map(([role, handler]): [string, Handler] => [
      role,
      async (job) => {
        run.report({ type: "stage-start", stage: job.dispatch.stage });
        await clearStaleLocks(dir);
        await undoKilledChecks(run.folders);
        return handler(job);
      },
    ]),
  );
}

/** Takes a stored run as far as it goes. */
export async function driveRun(folders: RunFolders, { report, ask, signal, ...given }: EngineOptions): Promise<State> {
  const { id, root, clone: dir, dir: stateDir } = folders;
  const bench = new Workbench({ ...given, id, root, dir, stateDir, scratchDir: path.join(folders.work, "scratch") });
  const run = { folders, bench, report };
  const store: Store = new RunStore(stateDir);
  report({ type: "run", id });
  try {
    return await drive(store, {
      ask,
      signal,
      handlers: handlersFor(run),
      beforeEnd: (state) => handOver(folders, bench, state),
      onEvent(event, { history }): void {
        const { stage, handoff, failure } = history.at(-1) ?? {};
        if (!stage || (event.type !== "finished" && event.type !== "failed")) return;
        report({
          type: "stage-end",
          stage,
          outcome: handoff?.outcome ?? "failed",
          summary: failure ?? handoff?.summary ?? "",
        });
      },
    });
  } finally {
    await bench.close();
  }
}
