import { inputError } from "@devflow/core/errors";
import { relativePath } from "@devflow/core/paths";
import { developWorkflow, RunStore, reviewWorkflow, type Workflow } from "@devflow/workflow";
import { requireRoomFor, resolveCommit, tryGit } from "@devflow/workspace";
import type { Settings } from "../../config/settings.js";
import { checkSetup, redactorFor } from "../../harness/setup.js";
import { checkoutRoot, makeStateDir, newRunId, type RunFolders, runFolders, runsDir } from "../../run/folders.js";
import type { RunInput, Store } from "../../run/types.js";
import { readPlan, readRequirement } from "./inputs.js";
import { fromCheckout, fromEarlierRun } from "./origin.js";
import { printRun } from "./print.js";
import { driveInTerminal, type SessionFlags } from "./session.js";

interface StartFlags extends SessionFlags {
  file?: string;
  size?: RunInput["size"];
  plan?: string;
  from?: string;
  gates?: string[];
  includeDirty?: boolean;
}

export async function createRun(folders: RunFolders, start: Parameters<Store["create"]>[0]): Promise<void> {
  makeStateDir(runsDir(folders.root));
  await new RunStore(folders.dir).create(start);
}

/** A key that the user pasted would otherwise be stored with the run, and could become a commit's subject. */
function withoutSecrets<Words>(words: Words, settings: Settings): Words {
  const redact = redactorFor(settings);
  return JSON.parse(JSON.stringify(words), (_, value) => (typeof value === "string" ? redact(value) : value));
}

function chooseWorkflow({ config, plugins }: Settings): Workflow {
  const all = [...plugins.workflows, developWorkflow];
  const found = all.find(({ name }) => name === (config.workflow ?? developWorkflow.name));
  if (found) return found;
  throw inputError(
    "bad-config",
    `There is no workflow "${config.workflow}". Known: ${all.map(({ name }) => name).join(", ")}.`,
  );
}

export async function startRun(words: string[], flags: StartFlags): Promise<void> {
  const folders = runFolders(checkoutRoot(process.cwd()), newRunId());
  const requirement = await readRequirement(words, flags.file);
  const plan = flags.plan === undefined ? undefined : await readPlan(flags.plan);
  const origin = await (flags.from
    ? fromEarlierRun(folders.root, flags.from)
    : fromCheckout(folders.root, flags.includeDirty));
  await requireRoomFor(folders.root, folders.branch);
  const setup = await checkSetup(folders, flags, { runsCommands: true });
  const gates = flags.gates ?? setup.settings.config.gates ?? ["scope"];
  await createRun(folders, {
    workflow: chooseWorkflow(setup.settings),
    gates,
    input: {
      ...withoutSecrets({ requirement, plan }, setup.settings),
      size: flags.size,
      folder: relativePath(folders.root, process.cwd()) || undefined,
      ...origin,
    },
  });
  await driveInTerminal(folders, setup, flags);
  await printRun(folders, flags, { setExitCode: true });
}

export async function startReview(
  words: string[],
  flags: SessionFlags & { base: string; includeDirty?: boolean },
): Promise<void> {
  const folders = runFolders(checkoutRoot(process.cwd()), newRunId());
  const origin = await fromCheckout(folders.root, flags.includeDirty);
  const reviewBase = await tryGit(folders.root, [
    "merge-base",
    await resolveCommit(folders.root, flags.base),
    origin.commit,
  ]);
  if (!reviewBase) throw inputError("no-merge-base", `${flags.base} shares no history with HEAD.`);
  if (reviewBase === origin.commit && origin.dirty !== "included") {
    throw inputError("nothing-to-review", `There is nothing to review: HEAD has no commit that ${flags.base} lacks.`);
  }
  const subjects = await tryGit(folders.root, [
    "log",
    "--format=- %s",
    "--max-count=30",
    `${reviewBase}..${origin.commit}`,
  ]);
  const requirement = words.join(" ").trim() || `Review the changes since ${flags.base}.\n${subjects}`.trim();
  const setup = await checkSetup(folders, flags, { runsCommands: false });
  await createRun(folders, {
    workflow: reviewWorkflow,
    gates: [],
    input: { ...withoutSecrets({ requirement }, setup.settings), reviewBase, ...origin },
  });
  await driveInTerminal(folders, setup, flags);
  await printRun(folders, flags, { setExitCode: true });
}
