import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { createBatchEditor } from "@devflow/batch-edit";
import { git, scratchDir } from "@devflow/testkit/scratch";
import { applyBranch } from "@devflow/workspace";
import { execaSync } from "execa";
import { builtInRoles, startRun } from "../src/index.js";

export const write = (file_path, content) => ({ name: "write_file", arguments: { file_path, content } });
export const shell = (command) => ({ name: "shell", arguments: { command } });
export const DONE = { name: "handoff", arguments: { outcome: "done", summary: "Done." } };

export const has = (program) => !execaSync("sh", ["-c", `command -v ${program}`], { reject: false }).failed;
export const sh = (cwd, line) =>
  execaSync("bash", ["-ec", `git() { command git -c user.name=T -c user.email=t@example.invalid "$@"; }; ${line}`], {
    cwd,
  }).stdout;

/** A repository with one commit. `before` runs ahead of that commit. */
export function repoWith(files, before = "true") {
  const root = scratchDir(files);
  sh(root, `git init -q -b main; git config user.name T; git config user.email t@example.invalid`);
  sh(root, `${before}; git add -A; git commit -qm Start`);
  return root;
}

/** The commands that define an encrypting filter. The cipher is rot13. */
export const CIPHER = "for way in clean smudge; do git config filter.crypt.$way 'tr a-z n-za-m'; done";

/** Solo makes each list of calls in one reply, and then hands off until that is accepted. */
export function modelFor(turns) {
  const handOff = (fields) => Array(5).fill({ calls: [{ ...DONE, arguments: { ...DONE.arguments, ...fields } }] });
  const script = {
    solo: [...turns.map((calls) => ({ calls })), ...handOff({})],
    reviewer: handOff({ outcome: "approved" }),
    tester: handOff({ outcome: "passed", evidence: ["seen"] }),
    main: handOff({ outcome: "stop" }),
  };
  const roleOf = (system) => builtInRoles.find(({ prompt }) => system.startsWith(prompt))?.name;
  return replayModel({ replies: ({ system }) => script[roleOf(system)] });
}

export async function runWith(root, turns, options = {}) {
  const model = modelFor(turns);
  const run = await startRun({
    root,
    model,
    requirement: "Change it",
    size: "small",
    yes: true,
    sandbox: false,
    ...options,
  });
  const journals = path.join(root, ".devflow/runs", run.id, "conversations");
  return {
    ...run,
    /** All that was said in the run's conversations. */
    heard: () =>
      readdirSync(journals)
        .map((name) => readFileSync(path.join(journals, name), "utf8"))
        .join("\n"),
    changed: () => git(root, "diff", "--name-only", "--no-renames", "main", run.branch).split("\n"),
    checkOut() {
      const dir = path.join(scratchDir(), "fresh");
      git(root, "worktree", "add", "-q", "--detach", dir, run.branch);
      return dir;
    },
  };
}

/** Every file, link and empty folder, with its content and mode. */
export function treeOf(dir, skipped = [".git", ".devflow"]) {
  const entries = readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !skipped.includes(name));
  return Object.fromEntries(
    entries.map((entry) => {
      const file = path.join(dir, entry.name);
      if (entry.isSymbolicLink()) return [entry.name, `-> ${readlinkSync(file)}`];
      if (entry.isDirectory()) return [entry.name, treeOf(file, skipped)];
      return [entry.name, `${(statSync(file).mode & 0o777).toString(8)} ${readFileSync(file, "latin1")}`];
    }),
  );
}

/** Whether any object in the repository holds this text, as git stores it. */
export const isStored = (root, text) => git(root, "cat-file", "--batch-all-objects", "--batch").includes(text);

/** Commits `change` on the branch `work`, and then runs `meanwhile` on main. Returns where the branch began. */
export function withBranch(root, change, meanwhile) {
  const base = git(root, "rev-parse", "HEAD");
  sh(root, `git switch -qc work; ${change}; git add -A; git commit -qm Work; git switch -q main; ${meanwhile}`);
  return base;
}

export const applyTo = (root, ...lineage) =>
  applyBranch(root, {
    branch: "work",
    lineage,
    writerFor: (journalDir) => createBatchEditor({ roots: [root], journalDir }),
  });

/** The files, the index and the history. */
export const checkoutState = (root) => [
  treeOf(root),
  sh(root, "git ls-files --stage -v; git log --format='%T %s' --first-parent"),
];
