import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { findCheckout } from "@devflow/core/project";
import { execaSync } from "execa";
import type { FileChanges } from "./changes.js";

/** What an install must know about git, to leave no trace there. */
export interface Repository {
  /** The project's folder in each other worktree. */
  siblings: string[];
  isTracked(file: string): boolean;
  /** Whether `git add` would pass over this file. */
  isIgnored(file: string): boolean;
  /** The file in the last commit. Empty if it is not there. */
  committed(file: string): string;
  /** Has git pass over these files in every worktree, without a change to `.gitignore`. */
  excluding(files: string[]): FileChanges;
}

function git(cwd: string, ...args: string[]): string {
  const options = { cwd, reject: false, env: { GIT_LITERAL_PATHSPECS: "1" } };
  return execaSync("git", ["-c", "core.fsmonitor=false", ...args], options).stdout ?? "";
}

/** Several installs may share one repository, so each has its own block in `.git/info/exclude`. */
export const excludeName = (root: string): string =>
  `files ${createHash("sha256").update(root).digest("hex").slice(0, 8)}`;

const NO_REPOSITORY: Repository = {
  siblings: [],
  isTracked: () => false,
  isIgnored: () => false,
  committed: () => "",
  excluding: () => ({}),
};

export function openRepository(root: string): Repository {
  const top = findCheckout(root);
  const exclude = top && git(root, "rev-parse", "--git-path", "info/exclude");
  if (!top || !exclude) return NO_REPOSITORY;
  const prefix = path.relative(top, root);
  const worktrees = [...git(root, "worktree", "list", "--porcelain").matchAll(/^worktree (.+)/gm)]
    .map(([, dir = ""]) => resolveLinks(dir))
    .filter((dir) => dir !== resolveLinks(top) && existsSync(path.join(dir, ".git")));
  // The innermost comes first, as a worktree may lie inside another.
  const checkouts = [resolveLinks(top), ...worktrees].sort((a, b) => b.length - a.length);
  const locate = (file: string): { checkout: string; name: string }[] => {
    const real = resolveLinks(path.resolve(root, file));
    const checkout = checkouts.find((dir) => isInside(dir, real));
    return checkout ? [{ checkout, name: path.relative(checkout, real).split(path.sep).join("/") }] : [];
  };
  return {
    siblings: worktrees.map((dir) => path.join(dir, prefix)).filter(existsSync),
    isTracked: (file) => locate(file).some(({ checkout, name }) => git(checkout, "ls-files", "--", name) !== ""),
    isIgnored: (file) =>
      locate(file).some(
        ({ checkout, name }) => git(checkout, "ls-files", "-oi", "--exclude-standard", "--", name) !== "",
      ),
    committed: (file) =>
      locate(file)
        .map(({ checkout, name }) => git(checkout, "cat-file", "blob", `HEAD:${name}`))
        .join(""),
    excluding(files): FileChanges {
      const lines = new Set(files.flatMap(locate).map(({ name }) => `/${name.replaceAll(/[\\*?[]/g, "\\$&")}\n`));
      const block = { kind: "block", place: "end", name: excludeName(root), text: [...lines].sort().join("") } as const;
      return lines.size > 0 ? { [path.resolve(root, exclude)]: [block] } : {};
    },
  };
}
