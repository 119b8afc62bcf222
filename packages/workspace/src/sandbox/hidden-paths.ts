// The secrets inside what commands can see.
import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { attempt, pathsIn, realPathOf, textOf } from "../disk/files.js";
import { type Env, holdsCredentials, isSecretPath } from "../environment/secrets.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import { homeOf } from "../environment/variables.js";
import { tryGit } from "../git/git.js";
import { withoutStandIn } from "../git/stand-in.js";
import { secretsOutsideGit } from "../secret-files/find.js";
import { gitSettings, registrySettings } from "./toolchain-homes.js";
import type { View } from "./view.js";

/** Folders in the home folder that hold the user's own life, and nothing that a build needs. */
const PERSONAL =
  /^(Desktop|Documents|Downloads|Dropbox|Google Drive|Mail|Movies|Music|Nextcloud|OneDrive.*|Pictures|Videos|Library|snap)$/;
const SYSTEM_CREDENTIALS = ["/etc/shadow", "/etc/ssh", "/etc/ssl/private"];
const CREDENTIAL_PATH_VARIABLE =
  /CREDENTIALS?(_FILE)?$|(TOKEN|KEY|SECRET|PASSWORD)_(FILE|PATH)$|^(KUBECONFIG|NETRC|GNUPGHOME|DOCKER_CONFIG|GH_CONFIG_DIR|CODEX_HOME|CLAUDE_CONFIG_DIR)$/;

const COMMAND_PATIENCE_MS = 20_000;

interface HiddenPaths {
  /** Hidden from every command. */
  secrets: string[];
  /** Hidden from every command but set-up. */
  registrySettings: string[];
}

const withCredentials = (files: string[]): string[] => files.filter((file) => holdsCredentials(textOf(file)));

/** Where the home folder is in view, as a project or by the config, its settings and personal folders still are not. */
function privateInHome(home: string, view: View): string[] {
  const unneeded = (file: string): string[] => {
    const real = realPathOf(file);
    if (!real || view.names(real)) return [];
    return view.leadsOn(real) ? pathsIn(real).flatMap(unneeded) : [file];
  };
  const isPrivate = (file: string): boolean =>
    /^\.(?!(git|devflow)$)/.test(path.basename(file)) || PERSONAL.test(path.basename(file));
  return view.shows(home) ? pathsIn(home).filter(isPrivate).flatMap(unneeded) : [];
}

/** Files such as `.env` at the top of what is in view. Where the user has opened their projects, key files too. */
function secretsAtTop(home: string, checkout: string, view: View): string[] {
  const parent = path.dirname(checkout);
  const beside = parent !== "/" && view.shows(parent) ? [parent, ...pathsIn(parent)] : [];
  const own = [...beside, ...(view.shows(home) ? [home] : [])].flatMap(pathsIn);
  // Servers are installed in /opt too, with their settings.
  const tops = [...view.opened, ...pathsIn("/opt")];
  const inOpened = tops.flatMap(pathsIn).filter((file) => path.basename(file).startsWith(".env"));
  // A registry's settings are judged by their content, and set-up needs them.
  const isSecret = (file: string): boolean => isSecretPath(path.basename(file)) && path.basename(file) !== ".npmrc";
  return [...new Set([...own, ...inOpened])].filter((file) => isSecret(file) && !view.leadsOn(file));
}

/** The system's settings that not every user may read. */
export function privateSettings(folder = "/etc"): string[] {
  return pathsIn(folder).flatMap((file) => {
    const info = attempt(() => lstatSync(file));
    if (!info || info.isSymbolicLink()) return [];
    if (!(info.mode & 0o004)) return file;
    return info.isDirectory() ? privateSettings(file) : [];
  });
}

/** What the user keeps in a checkout but out of git, such as `.env`, and the keys that decrypt their repository. */
async function localSecrets(checkout: string, patienceMs?: number): Promise<string[]> {
  const [names, keys] = await Promise.all([
    secretsOutsideGit(checkout, patienceMs),
    tryGit(checkout, ["rev-parse", "--git-dir", "--git-common-dir"]),
  ]);
  const keyFolders = (keys?.split("\n") ?? []).map((folder) => path.resolve(checkout, folder, "git-crypt"));
  return [...names.map((name) => path.join(checkout, name)), ...new Set(keyFolders.filter(existsSync))];
}

/** Paths from the config, which start at `dir` or the home folder. */
export function configuredPaths(env: Env, dir: string, names: string[] = []): string[] {
  return names.map((name) => path.resolve(dir, name.replace(/^~(?=\/|$)/, homeOf(env))));
}

/** What the file tools must not touch in `dir`, so that they are no way around the sandbox. */
export async function hiddenFromTools(
  env: Env,
  dir: string,
  settings: WorkspaceConfig["sandbox"] = {},
): Promise<string[]> {
  const found = await withoutStandIn(() => localSecrets(dir));
  const allowed = configuredPaths(env, dir, settings.allowRead);
  const secrets = found.filter((file) => !allowed.includes(path.resolve(file)));
  return [...secrets, ...configuredPaths(env, dir, settings.denyRead)].map(resolveLinks);
}

interface Surroundings {
  dir: string;
  /** The user's own copy of the project. */
  checkout: string;
  /** Other projects that are in view. */
  projects: string[];
  view: View;
}

export async function findHiddenPaths(env: Env, { dir, checkout, projects, view }: Surroundings): Promise<HiddenPaths> {
  const named = Object.entries(env).flatMap(([name, value = ""]) =>
    CREDENTIAL_PATH_VARIABLE.test(name) ? value.split(path.delimiter).filter((entry) => path.isAbsolute(entry)) : [],
  );
  const local = await Promise.all([
    // A command in the checkout itself may need the large file, and so waits longer to learn that it is harmless.
    localSecrets(checkout, checkout === dir ? COMMAND_PATIENCE_MS : 0),
    ...projects.map((project) => localSecrets(project)),
  ]);
  const home = realPathOf(homeOf(env)) ?? homeOf(env);
  const isShown = (file: string): boolean => view.shows(realPathOf(file) ?? file);
  return {
    secrets: [
      ...privateInHome(home, view),
      ...secretsAtTop(home, checkout, view).filter((file) => !isInside(dir, file) && !isInside(checkout, file)),
      ...local.flat(),
      // Both hold earlier contents of the user's files, secret ones too.
      ...[devflowHome("checkpoints"), devflowHome("journal")],
      ...withCredentials(gitSettings(env)),
      ...named,
      ...SYSTEM_CREDENTIALS,
    ].filter(isShown),
    registrySettings: withCredentials(registrySettings(env)),
  };
}
