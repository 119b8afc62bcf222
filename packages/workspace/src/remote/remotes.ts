// Which remote a branch goes to, and which one its pull request is made against.
import { inputError } from "@devflow/core/errors";
import { git, tryGit } from "../git/git.js";

export interface Remotes {
  push: string;
  base: string;
  /** Who owns `push`, if that is a fork of `base`. */
  forkOwner?: string | undefined;
  /** The address of `base`, if `gh` would choose another repository by itself. */
  repository?: string | undefined;
}

/** The order in which `gh` chooses. */
const USUAL = ["upstream", "github", "origin"];

export const gitSetting = (root: string, name: string): Promise<string | undefined> =>
  tryGit(root, ["config", "--get", name]);

/** The remote that DevFlow last pushed a branch to, and the commit. Git drops this with the branch. */
export async function lastPush(root: string, branch: string): Promise<{ remote: string; commit: string } | undefined> {
  const [commit, remote] = (await gitSetting(root, `branch.${branch}.devflowPushed`))?.split(" ") ?? [];
  return commit && remote ? { remote, commit } : undefined;
}

export async function notePush(root: string, branch: string, remote: string, commit: string): Promise<void> {
  await git(root, ["config", `branch.${branch}.devflowPushed`, `${commit} ${remote}`]);
  if (await gitSetting(root, `branch.${branch}.remote`)) return;
  await git(root, ["config", `branch.${branch}.remote`, remote]);
  await git(root, ["config", `branch.${branch}.merge`, `refs/heads/${branch}`]);
}

interface Wanted {
  branch: string;
  /** The branch that the work began on. */
  startBranch?: string | undefined;
  remote?: string | undefined;
}

export async function chooseRemotes(root: string, { branch, startBranch, remote }: Wanted): Promise<Remotes> {
  const names = (await git(root, ["remote"])).split("\n").filter(Boolean);
  if (names.length === 0)
    throw inputError("no-remote", "This repository has no remote. Add one: git remote add origin URL");
  const known = (...choices: (string | undefined)[]): string | undefined =>
    choices.find((name) => name && names.includes(name));
  const ofBranch = async (name: string | undefined, key: string): Promise<string | undefined> =>
    name && gitSetting(root, `branch.${name}.${key}`);
  const [pushed, tracked, ...configured] = await Promise.all([
    lastPush(root, branch),
    ofBranch(startBranch, "remote"),
    ofBranch(branch, "pushRemote"),
    ofBranch(startBranch, "pushRemote"),
    gitSetting(root, "remote.pushDefault"),
    ofBranch(branch, "remote"),
  ]);
  const only = names.length === 1 ? names[0] : undefined;
  // Who follows `upstream` pushes to their fork.
  const usual = [tracked === "upstream" ? undefined : tracked, "origin", only];
  const push = remote === undefined ? known(pushed?.remote, ...configured, ...usual) : known(remote);
  if (!push) throw inputError("no-remote", `Say where to push, with --remote and one of: ${names.join(", ")}.`);

  const marks = await Promise.all(names.map((name) => gitSetting(root, `remote.${name}.gh-resolved`)));
  const chosenForGh = names[marks.indexOf("base")];
  const base = known(chosenForGh, "upstream", tracked, "origin") ?? push;
  const [pushUrl, baseUrl] = await Promise.all([push, base].map((name) => gitSetting(root, `remote.${name}.url`)));
  return {
    push,
    base,
    forkOwner: pushUrl === baseUrl ? undefined : /([^/:]+)\/[^/]+\/?$/.exec(pushUrl ?? "")?.[1],
    // The address may hold a login, and the command may be printed.
    repository:
      base === known(chosenForGh, ...USUAL, only) ? undefined : baseUrl?.replace(/(?<=^https?:\/\/)[^/]*@/, ""),
  };
}
