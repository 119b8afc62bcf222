import { existsSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { type Content, type FileChanges, OWN_FILE_MARK } from "./changes.js";
import { leavesProject } from "./project-files.js";
import type { Receipt } from "./receipt.js";
import { openRepository } from "./repository.js";
import { runtimePaths } from "./runtime.js";
import { findHost, type HostSetup, type Scope } from "./setup.js";

interface Wanted {
  changes: FileChanges;
  /** Personal files that are left out, because git tracks them. */
  tracked: string[];
}

/** Without its hooks, the rest of a host's install would only make requests longer. */
export function lacksHooks(root: string, host: HostSetup, scope: Scope = "local"): boolean {
  const file = host.hooksFile;
  return scope === "local" && existsSync(path.join(root, file)) && openRepository(root).isTracked(file);
}

/** All that these hosts put into files. What is not meant to be committed stays out of git's sight. */
export function wantedChanges(
  root: string,
  known: HostSetup[],
  hosts: Receipt["hosts"],
  userContent: (file: string) => Content,
): Wanted {
  const chosen = Object.entries(hosts).sort(([a], [b]) => a.localeCompare(b));
  const isInProject = chosen.some(([, { scope }]) => scope !== "user");
  const repository = isInProject ? openRepository(root) : undefined;
  const { changes, tracked }: Wanted = { changes: {}, tracked: [] };
  const personal: string[] = [];
  for (const [name, { scope = "local", ...choices }] of chosen) {
    const host = findHost(known, name);
    if (scope === "user" && !host.userHooksFile)
      throw inputError("bad-scope", `${host.title} can only be set up project by project. Leave out --scope user.`);
    const siblings = scope === "local" ? (repository?.siblings ?? []) : [];
    for (const dir of [root, ...siblings]) {
      const keyOf = (file: string): string => (dir === root ? file : path.resolve(dir, file));
      const isOffLimits = (file: string): boolean => dir !== root && leavesProject(dir, file);
      const found = host.changes({
        ...choices,
        scope,
        root: dir,
        runtime: runtimePaths(),
        userContent: (file) => (isOffLimits(file) ? null : userContent(keyOf(file))),
        isTracked: (file) => repository?.isTracked(keyOf(file)) ?? false,
      });
      for (const [file, list] of Object.entries(found).filter(([each]) => !isOffLimits(each))) {
        const key = keyOf(file);
        const isWholeFile = list[0]?.kind === "file";
        if (dir !== root && host.followsWorktrees && !isWholeFile) continue;
        const isTracked = !path.isAbsolute(file) && repository?.isTracked(key);
        const isPersonal = !path.isAbsolute(file) && !(scope === "project" && host.sharedFiles?.includes(file));
        // The plan leaves a file of the user's own alone, and says so.
        const isUsersOwn = isWholeFile && isTracked && userContent(key)?.includes(OWN_FILE_MARK) === false;
        if (isPersonal && isTracked && !isUsersOwn) {
          tracked.push(key);
          continue;
        }
        if (isPersonal) personal.push(key);
        changes[key] = [...(changes[key] ?? []), ...list];
      }
    }
  }
  // A file of the user's by the same name is not DevFlow's to hide.
  const written = personal.filter(
    (file) =>
      changes[file]?.[0]?.kind !== "file" ||
      leavesProject(root, file) ||
      (userContent(file)?.includes(OWN_FILE_MARK) ?? true),
  );
  return { changes: { ...changes, ...repository?.excluding(written) }, tracked };
}
