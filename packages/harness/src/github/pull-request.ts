import path from "node:path";
import { codeOf, DevflowError, inputError, messageOf } from "@devflow/core/errors";
import { writeAtomic } from "@devflow/core/files";
import { clipAtWord } from "@devflow/core/words";
import {
  catchUp,
  chooseRemotes,
  createArguments,
  fetchBranch,
  findPullRequest,
  gh,
  ghCommand,
  gitSetting,
  isAncestor,
  pushBranch,
  type RemoteBranch,
  requireBranchName,
  strayCommits,
} from "@devflow/workspace";
import { notePushedAs, pushedBranch } from "../state/delivery.js";
import { listRunIds } from "../state/folders.js";
import { baseCommit, lineageOf } from "../state/history.js";
import { updateBody, writeBody } from "./body.js";
import { type DeliveredRun, readDelivered, requireDelivered, subjectOf, withEarlierRuns } from "./delivered.js";

const SHOWN_COMMITS = 10;
const SHOWN_LENGTH = 300;

export interface PullRequestOptions {
  root: string;
  /** The latest run by default. */
  id?: string | undefined;
  /** The branch to merge into. By default the one that the run began on, or else the remote's default branch. */
  base?: string | undefined;
  remote?: string | undefined;
  /** The branch's name on the remote. */
  branch?: string | undefined;
  draft?: boolean | undefined;
  /** Pushes the unfinished work of a failed run, as a draft. The push itself is never forced. */
  force?: boolean | undefined;
  /** Agrees to push commits that are not the run's. */
  yes?: boolean | undefined;
  /** Asked about such commits otherwise. By default the answer is no. */
  confirm?(question: string): Promise<boolean>;
}

export interface PushedRun {
  id: string;
  remote: string;
  branch: string;
  base: string;
  /** `pushed`: there is no `gh`, and `command` is left to run. */
  action: "opened" | "updated" | "pushed";
  url: string | null;
  command?: string;
}

async function fetchBase(
  { folders: { root }, state }: DeliveredRun,
  remote: string,
  head: string,
  named?: string,
): Promise<RemoteBranch> {
  const { startBranch } = state.input;
  const followed = startBranch && (await gitSetting(root, `branch.${startBranch}.merge`))?.replace("refs/heads/", "");
  const likely = [startBranch, followed, "HEAD"].flatMap((name) => (name && name !== head ? name : []));
  const base = await fetchBranch(root, remote, named ? [named] : likely);
  if (!base)
    throw inputError(
      "no-base",
      `${remote} has no ${named ? `branch ${named}` : "default branch"}. Push it, or name one with --base.`,
    );
  if (base.name === head)
    throw inputError("no-base", `${head} cannot be its own base. Give another --branch or --base.`);
  return base;
}

async function requireConsent(
  stray: string[],
  base: RemoteBranch,
  { yes, confirm }: PullRequestOptions,
): Promise<void> {
  if (stray.length === 0 || yes) return;
  const rest = stray.length - SHOWN_COMMITS;
  const shown = stray.slice(0, SHOWN_COMMITS).map((line) => `  ${clipAtWord(line, SHOWN_LENGTH)}`);
  const problem = [
    `The branch also holds work of yours that ${base.remote}/${base.name} lacks:`,
    ...shown,
    ...(rest > 0 ? [`  and ${rest} more`] : []),
  ].join("\n");
  if (!(await confirm?.(`${problem}\nPush that too?`)))
    throw inputError("unpushed-work", `${problem}\nNothing was pushed. Pass --yes to push that too.`);
}

/** Every run that has added to the branch, oldest first. */
async function runsOn(run: DeliveredRun, branch: string, commit: string): Promise<DeliveredRun[]> {
  const { root } = run.folders;
  const own = new Map(withEarlierRuns(run).map((each) => [each.folders.id, each]));
  const runs: DeliveredRun[] = [];
  for (const id of listRunIds(root)) {
    const other = own.get(id) ?? readDelivered(root, id);
    if (
      other &&
      (own.has(id) ||
        (pushedBranch(other.folders, other.state) === branch && (await isAncestor(root, other.commit, commit))))
    )
      runs.push(other);
  }
  return runs;
}

/** Pushes a run's branch, and opens or updates its pull request. All that can be refused is refused before the push. */
export async function openPullRequest(options: PullRequestOptions): Promise<PushedRun> {
  const run = await requireDelivered(options, "push");
  const { folders, state, tip } = run;
  const { root, id } = folders;
  const branch = options.branch ?? pushedBranch(folders, state);
  await requireBranchName(root, branch);
  const remotes = await chooseRemotes(root, { branch, startBranch: state.input.startBranch, remote: options.remote });
  let hasGh = true;
  const found = await findPullRequest(root, remotes, branch).catch((error: unknown) => {
    if (codeOf(error) !== "gh-missing") throw error;
    hasGh = false;
    return undefined;
  });
  if (found?.state === "MERGED" && (await isAncestor(root, tip, found.headRefOid ?? "")))
    throw inputError("already-merged", `${found.url} has merged this work already.`);
  const open = found?.state === "OPEN" ? found : undefined;

  const base = await fetchBase(run, remotes.base, branch, options.base ?? open?.baseRefName);
  if (await isAncestor(root, tip, base.commit))
    throw inputError("already-merged", `${base.remote}/${base.name} has this work already.`);
  const theirs = await fetchBranch(root, remotes.push, [branch]);
  const commit = theirs ? await catchUp(root, lineageOf(state)[0], tip, theirs) : tip;
  const runs = await runsOn(run, branch, commit);
  const made = runs.map((each) => ({ from: baseCommit(each.state), to: each.commit }));
  const known = [base.commit, ...(theirs ? [theirs.commit] : [])];
  await requireConsent(await strayCommits(root, made, tip, known), base, options);

  const bodyFile = path.join(folders.dir, "pull-request.md");
  await writeAtomic(bodyFile, updateBody(open?.body ?? "", await writeBody(runs, commit)));
  await pushBranch(root, { remote: remotes.push, name: branch, commit }, tip);
  await notePushedAs(folders, state, branch);

  const pushed = { id, remote: remotes.push, branch, base: base.name };
  const afterPush = (args: string[]): Promise<string> =>
    gh(root, args).catch((cause: unknown) => {
      throw new DevflowError("gh-failed", `${branch} is pushed, but ${messageOf(cause)}`, { cause });
    });
  if (open) {
    await afterPush(["pr", "edit", open.url, "--body-file", bodyFile, ...(options.base ? ["--base", base.name] : [])]);
    return { ...pushed, action: "updated", url: open.url };
  }
  const draft = options.draft || state.status !== "completed";
  const title = await subjectOf(runs[0] ?? run, tip);
  const create = createArguments(remotes, { branch, base: base.name, title, bodyFile, draft });
  if (!hasGh) return { ...pushed, action: "pushed", url: null, command: ghCommand(create) };
  return { ...pushed, action: "opened", url: (await afterPush(create)).trim().split("\n").at(-1) || null };
}
