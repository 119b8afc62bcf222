import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { relativePath, resolveLinks } from "@devflow/core/paths";
import { type Plan, planSchema } from "@devflow/handoff";
import { RunStore, reviewWorkflow } from "@devflow/workflow";
import { requireBranchName, requireRoomFor, resolveCommit, tryGit } from "@devflow/workspace";
import type { FollowUpOptions } from "../github/follow-up.js";
import {
  checkedId,
  checkoutRoot,
  makeStateDir,
  newRunId,
  type RunFolders,
  runFolders,
  runsDir,
} from "../state/folders.js";
import type { RunInput, Store } from "../state/types.js";
import { type RunView, viewRun } from "../state/view.js";
import { checkFit, chooseWorkflow } from "./choose-workflow.js";
import { type DriveOptions, driveRun } from "./drive.js";
import { checkOptions } from "./given-options.js";
import { checkInPlace } from "./in-place.js";
import { fromCheckout, fromEarlierRun, type Origin } from "./origin.js";
import { type RequirementOptions, requirementOf } from "./requirement.js";
import { checkSetup, type Setup, warnerOf } from "./setup.js";

export interface StartOptions extends DriveOptions, RequirementOptions, FollowUpOptions {
  /** For a caller that must know the run before it exists. */
  id?: string;
  /** Starts from this commit, and not from the checkout. */
  base?: string;
  /** With `base`: the branch that a pull request should go to. */
  startBranch?: string;
  size?: RunInput["size"];
  /** Has the Reviewer read the change, whatever the proof. */
  review?: boolean;
  plan?: Plan;
  /** The id of a finished run to follow up on. */
  from?: string;
  gates?: string[];
  includeDirty?: boolean;
}

export interface ReviewOptions extends DriveOptions {
  /** Reviews what HEAD has and this lacks. */
  base: string;
  /** What the change is meant to do. */
  requirement?: string;
  includeDirty?: boolean;
}

async function begin(
  folders: RunFolders,
  setup: Setup,
  options: DriveOptions,
  { input, ...start }: Parameters<Store["create"]>[0],
): Promise<RunView> {
  checkFit(start, setup.plugins.roles);
  // A key that the user pasted would otherwise be stored with the run, and could become a commit's subject.
  const words = JSON.parse(
    JSON.stringify({ requirement: input.requirement, ownWords: input.ownWords, plan: input.plan }),
    (_, value) => (typeof value === "string" ? setup.redact(value) : value),
  );
  makeStateDir(runsDir(folders.root));
  await new RunStore(folders.dir).create({ ...start, input: { ...input, ...words } });
  await driveRun(folders, setup, options);
  return viewRun(folders);
}

/** Takes a requirement to a branch. Resolves when the run has ended or paused. */
export async function startRun(options: StartOptions): Promise<RunView> {
  checkOptions(options);
  const { from, includeDirty, size, review, inPlace } = options;
  const folders = runFolders(checkoutRoot(options.root, inPlace), checkedId(options.id ?? newRunId()));
  const { root } = folders;
  if (inPlace) await checkInPlace(folders, options);
  if ((options.comments || options.sameBranch) && !from)
    throw inputError("bad-option", "Say which run's branch to add to, with --from ID.");
  if (options.branch !== undefined) await requireBranchName(root, options.branch);
  const plan = options.plan && planSchema.parse(options.plan);
  const warn = warnerOf(options);
  const { reviewText, ...origin }: Origin = inPlace
    ? { commit: "", inPlace }
    : options.base
      ? { commit: await resolveCommit(root, options.base), startBranch: options.startBranch }
      : await (from ? fromEarlierRun(root, from, options, warn) : fromCheckout(root, includeDirty, warn));
  const asked = await requirementOf(root, options, reviewText, warn);
  if (!inPlace) await requireRoomFor(root, folders.branch);
  if (options.branch && !origin.branch) await requireRoomFor(root, options.branch);
  const setup = await checkSetup(folders, options, { runsCommands: true });
  const folder = relativePath(root, resolveLinks(path.resolve(options.root))) || undefined;
  return begin(folders, setup, options, {
    workflow: chooseWorkflow(setup),
    gates: options.gates ?? setup.config.gates ?? ["scope"],
    input: { ...asked, plan, size, review, folder, ...origin, branch: origin.branch ?? options.branch },
  });
}

/** Runs the Reviewer alone on work that exists. A blocking finding fails the run. */
export async function startReview(options: ReviewOptions): Promise<RunView> {
  checkOptions(options);
  const { base } = options;
  const folders = runFolders(checkoutRoot(options.root), newRunId());
  const { root } = folders;
  const origin = await fromCheckout(root, options.includeDirty, warnerOf(options));
  const reviewBase = await tryGit(root, ["merge-base", await resolveCommit(root, base), origin.commit]);
  if (!reviewBase) throw inputError("no-merge-base", `${base} shares no history with HEAD.`);
  if (reviewBase === origin.commit && origin.dirty !== "included")
    throw inputError("nothing-to-review", `There is nothing to review: HEAD has no commit that ${base} lacks.`);
  const subjects = await tryGit(root, ["log", "--format=- %s", "--max-count=30", `${reviewBase}..${origin.commit}`]);
  const requirement = options.requirement?.trim() || `Review the changes since ${base}.\n${subjects}`.trim();
  const setup = await checkSetup(folders, options, { runsCommands: false });
  const input = { requirement, reviewBase, ...origin };
  return begin(folders, setup, options, { workflow: reviewWorkflow, gates: [], input });
}
