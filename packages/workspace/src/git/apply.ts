// Brings a branch into the user's checkout. Whatever fails leaves the checkout as it was.
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { DevflowError, inputError } from "@devflow/core/errors";
import { execa } from "execa";
import { childEnv } from "../environment/secrets.js";
import { diffBetween } from "./clone.js";
import { gitFile, gitPaths } from "./git.js";

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];

/** The user's own git, with their hooks and signing: this is their commit. Returns what it said if it failed. */
async function failureOf(root: string, args: string[]): Promise<string | undefined> {
  const env = childEnv(process.env, [], () => true);
  const options = { cwd: root, env, extendEnv: false, reject: false, all: true, stdin: "ignore" } as const;
  const { failed, all } = await execa("git", args, options);
  return failed ? all : undefined;
}

const isUnderWay = async (root: string, name: string): Promise<boolean> => existsSync(await gitFile(root, name));

const conflictedFiles = (root: string): Promise<string[]> => gitPaths(root, ["diff", "--name-only", "--diff-filter=U"]);

const notApplied = (branch: string, cause: string): Error =>
  new DevflowError("apply-conflict", `${branch} was not applied, and your checkout is as it was.\n${cause}`);

export async function requireIdle(root: string): Promise<void> {
  const busy = await Promise.all(UNFINISHED.map((name) => isUnderWay(root, name)));
  if (busy.includes(true) || (await conflictedFiles(root)).length > 0)
    throw inputError(
      "checkout-busy",
      "Your checkout is in the middle of a merge or rebase. Finish or abort that first.",
    );
}

export async function merge(root: string, branch: string): Promise<void> {
  // With an autostash, a conflict with the user's uncommitted edits would surface only after the merge.
  const failure = await failureOf(root, [
    "merge",
    "--no-edit",
    "--ff",
    "--no-autostash",
    "--no-overwrite-ignore",
    branch,
  ]);
  if (failure === undefined) return;
  const conflicts = await conflictedFiles(root);
  if (await isUnderWay(root, "MERGE_HEAD")) await failureOf(root, ["merge", "--abort"]);
  throw notApplied(
    branch,
    conflicts.length > 0
      ? `It conflicts in ${conflicts.join(", ")}. To resolve that yourself: git merge ${branch}`
      : failure,
  );
}

/**
 * Lays on the working tree what it still lacks of `branch`. `lineage` holds the commit that each run on the branch began
 * from, oldest first; the user may have applied the earlier runs already.
 */
export async function patch(root: string, branch: string, lineage: string[]): Promise<void> {
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-apply-"));
  const file = path.join(folder, "change.patch");
  const tryPatch = async (from: string, to: string, ...flags: string[]): Promise<string | undefined> => {
    await diffBetween(root, from, to, "--binary", `--output=${file}`);
    return failureOf(root, ["apply", "--whitespace=nowarn", ...flags, file]);
  };
  try {
    let from = branch;
    for (const earlier of lineage.toReversed()) {
      const isInPlace = (await tryPatch(earlier, from, "--reverse", "--check")) === undefined;
      if (isInPlace) break;
      from = earlier;
    }
    const failure = from === branch ? undefined : await tryPatch(from, branch);
    if (failure !== undefined) throw notApplied(branch, failure);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
