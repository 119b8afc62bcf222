// Whether a follow-up adds to the earlier run's branch, and what has happened to that branch on its remote.
import { codeOf, inputError, messageOf } from "@devflow/core/errors";
import {
  catchUp,
  chooseRemotes,
  fetchBranch,
  findPullRequest,
  gitSetting,
  lastPush,
  moveBranch,
  notePush,
  type Remotes,
} from "@devflow/workspace";
import { deliveryOf, pushedBranch } from "../state/delivery.js";
import type { RunFolders } from "../state/folders.js";
import { lineageOf } from "../state/history.js";
import type { State } from "../state/types.js";
import { quoteReview } from "./quoted.js";

export interface FollowUpOptions {
  /** The run's branch. With `from`, the earlier run's branch adds to it, and any other name starts a new one. */
  branch?: string | undefined;
  /** Adds to the branch of `from`. That is the default if it was named, or `devflow pr` has pushed it. */
  sameBranch?: boolean | undefined;
  /** Takes the unresolved review threads of that branch's pull request as the requirement. */
  comments?: boolean | undefined;
}

interface SharedBranch {
  branch: string;
  /** Where the follow-up starts. */
  tip: string;
  quoted?: string | undefined;
}

type Warn = (text: string) => void;

async function withOthersCommits(
  folders: RunFolders,
  state: State,
  tip: string,
  { push }: Remotes,
  warn: Warn,
): Promise<string> {
  const { root } = folders;
  const branch = pushedBranch(folders, state);
  const theirs = await fetchBranch(root, push, [branch]).catch((error: unknown) =>
    warn(`This run starts without what others may have pushed to ${branch}. ${messageOf(error)}`),
  );
  if (!theirs) return tip;
  const commit = await catchUp(root, lineageOf(state)[0], tip, theirs);
  if (commit === tip) return tip;
  warn(`This run starts from the new commits on ${push}/${branch}.`);
  await moveBranch(root, deliveryOf(folders, state)?.branch ?? branch, tip, commit);
  await notePush(root, branch, push, theirs.commit);
  return commit;
}

/** Undefined if the follow-up gets a branch of its own. `tip` is the earlier run's work. */
export async function sharedBranch(
  folders: RunFolders,
  state: State,
  { tip, isMerged }: { tip: string | undefined; isMerged: boolean },
  options: FollowUpOptions,
  warn: Warn,
): Promise<SharedBranch | undefined> {
  const { root, id } = folders;
  const branch = pushedBranch(folders, state);
  const isAskedFor = options.sameBranch || options.comments || options.branch === branch;
  if (options.branch !== undefined && options.branch !== branch) {
    if (isAskedFor)
      throw inputError("bad-option", `Run ${id} is on ${branch}, so adding to it cannot go to ${options.branch}.`);
    return undefined;
  }
  const wasPushed = (await lastPush(root, branch)) !== undefined;
  if (!isAskedFor && !(tip && (wasPushed || (state.input.branch && !isMerged)))) return undefined;
  if (!tip) throw inputError("no-branch", `The branch ${branch} has been deleted, so there is nothing to add to.`);
  if (!options.comments && !(await gitSetting(root, `branch.${branch}.remote`))) return { branch, tip };

  const remotes = await chooseRemotes(root, { branch, startBranch: state.input.startBranch });
  const request = await findPullRequest(root, remotes, branch).catch((error: unknown) => {
    if (options.comments || !["gh-missing", "gh-failed"].includes(codeOf(error) ?? "")) throw error;
    return undefined;
  });
  if (options.comments && request?.state !== "OPEN")
    throw inputError("no-pull-request", `${branch} has no open pull request. Open one: devflow pr ${id}`);
  if (!isAskedFor && (request ? request.state !== "OPEN" : isMerged)) {
    warn(`${branch} is merged or closed, so this run gets a branch of its own.`);
    return undefined;
  }
  const quoted = options.comments && request ? await quoteReview(root, request.url, warn) : undefined;
  return { branch, quoted, tip: await withOthersCommits(folders, state, tip, remotes, warn) };
}
