import { existsSync } from "node:fs";
import { inputError } from "@devflow/core/errors";
import { type Answer, drive, hasEnded, RunStore, readRun } from "@devflow/workflow";
import { type Checkpoints, clearStaleLocks, commitAll, followCheckout } from "@devflow/workspace";
import { boundStateFolder } from "../disk/bound.js";
import { retireRun } from "../disk/retire.js";
import { undoKilledChecks } from "../stages/checker.js";
import { concludeStage } from "../stages/conclude.js";
import { modelStage } from "../stages/model-stage.js";
import { prepareStage } from "../stages/prepare.js";
import type { Run } from "../stages/stage.js";
import { backUpRun } from "../state/backup.js";
import type { RunFolders } from "../state/folders.js";
import { rememberOptions } from "../state/options.js";
import { noteOwner } from "../state/owner.js";
import type { Report } from "../state/progress.js";
import type { Handler, State, Store } from "../state/types.js";
import type { CreateRoleAgent } from "../tools/role-agent.js";
import { openWeb } from "../tools/web.js";
import { type Ask, questionOf, type Reply, unattendedReply } from "./answers.js";
import { assemble } from "./assemble.js";
import { replySchema } from "./given-options.js";
import { handOver } from "./hand-over.js";
import { alone, checkpointsOf, recoverFolder } from "./in-place.js";
import type { HarnessOptions, Setup } from "./setup.js";
import { shareFolder } from "./shared-folder.js";
import { createSteering, type Steering, withSteering } from "./steering.js";

export interface DriveOptions extends HarnessOptions {
  ask?: Ask;
  /** Aborting it pauses the run. */
  signal?: AbortSignal;
  /** From `createSteering()`: passes on what the user types while the run works. */
  steering?: Steering;
  /** Is passed on in the same way, at the start. */
  note?: string;
  /** Stops before one more stage than this would start. */
  maxStages?: number;
}

function handlersFor(
  run: Run,
  { roles, plugins }: Setup,
  createAgent: CreateRoleAgent,
  wrap: (handler: Handler) => Handler,
): Record<string, Handler> {
  const { dir } = run;
  const played = roles.map((role) => [role.name, modelStage(role, run, createAgent)] as const);
  const added = plugins.stages.map(({ role, handler }): [string, Handler] => [
    role,
    async (job) => {
      const result = await handler({ ...job, dir });
      return result.type === "paused"
        ? result
        : { ...result, facts: { commit: await commitAll(dir, `Run the ${job.dispatch.stage} stage`) } };
    },
  ]);
  const all = [["engine", prepareStage(run)] as const, ["leader", concludeStage(run)] as const, ...played, ...added];
  return Object.fromEntries(
    all.map(([role, handler]): [string, Handler] => [
      role,
      wrap(async (job) => {
        run.report({ type: "stage-start", stage: job.dispatch.stage });
        await clearStaleLocks(dir);
        await undoKilledChecks(run.folders);
        return handler(job);
      }),
    ]),
  );
}

/** Takes a stored run as far as it goes. `answer` is for the question that it waits at now. */
export async function driveRun(folders: RunFolders, setup: Setup, given: DriveOptions, answer?: Answer): Promise<void> {
  const { input }: State = readRun(folders.dir);
  if (!input.inPlace) return driveStages(folders, setup, given, answer);
  const checkpoints = checkpointsOf(folders, given.onEvent);
  return alone(folders, async () => {
    await recoverFolder(folders);
    return driveStages(folders, setup, given, answer, checkpoints).finally(checkpoints.close);
  });
}

/** With `checkpoints`, in the user's own folder. */
async function driveStages(
  folders: RunFolders,
  setup: Setup,
  given: DriveOptions,
  answer?: Answer,
  checkpoints?: Checkpoints,
): Promise<void> {
  const { id, dir: stateDir } = folders;
  const dir = checkpoints ? folders.root : folders.clone;
  const { config, plugins, levers, sandbox, redact } = setup;
  const { ask, signal, note, steering = createSteering() } = given;
  const report: Report = (event) => {
    if (event.type === "stage-start" || event.type === "response") backUpRun(folders);
    given.onEvent?.(event);
  };
  await noteOwner(folders.work, { root: folders.root });
  await rememberOptions(folders.work, setup.options);
  const { records, code, shells, createAgent, close } = assemble(
    { ...folders, dir, stateDir, readOnly: checkpoints?.unprotected },
    setup,
  );
  const options = { ...setup.options, sandbox };
  const sharing = checkpoints && shareFolder({ folders, report, shells }, checkpoints);
  const run = {
    sharing,
    folders,
    dir,
    config,
    options,
    plugins,
    levers,
    artifacts: records.artifacts,
    code,
    shells,
    report,
  };
  const store: Store = new RunStore(stateDir);
  const web = openWeb({
    ...{ env: setup.env, artifacts: records.artifacts, allowedDomains: config.sandbox?.allowedDomains },
    confirm: options.yes ? undefined : given.confirm,
  });
  const { input } = await store.read();
  const steered = withSteering(createAgent, { root: folders.root, input, records, web, report, steering, note });
  report({ type: "run", id });
  if (!checkpoints && existsSync(dir)) await followCheckout(folders.root, dir);
  const { status } = await drive(store, {
    signal,
    maxStages: given.maxStages,
    handlers: handlersFor(run, setup, steered, (handler) => sharing?.wrapStage(handler) ?? handler),
    async ask(state, stopped): Promise<Reply | undefined> {
      backUpRun(folders);
      const reply =
        (state.question?.dispatch === answer?.dispatch ? answer : undefined) ??
        (options.yes ? unattendedReply(state) : undefined) ??
        (await ask?.(questionOf(state), stopped));
      if (reply != null && !replySchema.safeParse(reply).success)
        throw inputError(
          "bad-option",
          `ask must give {approved: true or false, note}, or nothing. Run ${id} is paused.`,
        );
      return reply && { approved: reply.approved, note: redact(reply.note?.trim() ?? "") || undefined };
    },
    beforeEnd: (state) => handOver(folders, setup, state, report),
    onEvent(event, { history }): void {
      const { stage, handoff, failure } = history.at(-1) ?? {};
      if (!stage || (event.type !== "finished" && event.type !== "failed")) return;
      const outcome = handoff?.outcome ?? "failed";
      report({ type: "stage-end", stage, outcome, summary: failure ?? handoff?.summary ?? "" });
    },
  }).finally(() => {
    backUpRun(folders);
    return close();
  });
  if (hasEnded({ status })) {
    for (const text of steering.unheard()) report({ type: "note", text: `The run ended before it read: ${text}` });
    await retireRun(folders, status);
  }
  await boundStateFolder();
}
