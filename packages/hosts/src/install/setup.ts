import { inputError } from "@devflow/core/errors";
import type { ServerCommand } from "@devflow/hook-cli";
import { COMPACT_AT_TOKENS } from "../figures.js";
import type { Content, FileChanges } from "./changes.js";
import type { Runtime } from "./runtime.js";

/** `local`: this user in this repository. `project`: files to commit. `user`: this user in every project. */
export type Scope = "local" | "project" | "user";

export interface HostChoices {
  /** Absent: `local`. */
  scope?: Scope;
  /** The context size at which the host is to compact. Absent: the host's own choice. */
  compactAt?: number;
  /** The size is only DevFlow's default, so a host that can compact when it pays does that instead. */
  whenItPays?: boolean;
  /** The shared files came from someone else's `init`, so they are not this user's to take out. */
  joined?: boolean | undefined;
}

export const DEFAULT_CHOICES: HostChoices = { compactAt: COMPACT_AT_TOKENS, whenItPays: true };

export interface SetupContext extends HostChoices {
  scope: Scope;
  /** The folder to install into. For the scope `user`, the home folder. */
  root: string;
  runtime: Runtime;
  /** A project file, or one of the user's by its absolute path, as it is without DevFlow. */
  userContent(file: string): Content;
  /** Whether git tracks a project file. */
  isTracked?(file: string): boolean;
}

export interface Finding {
  name: string;
  status: "ok" | "warn" | "fail";
  detail: string;
}

/** For an install that could not make room for itself, as the setting is the user's own or its file is the team's. */
export const untrimmed = (setting: string, file: string): Finding => ({
  name: "prompt",
  status: "warn",
  detail: `Each request is up to 500 tokens longer than without DevFlow, until you set ${setting} in ${file}.`,
});

/** `context` is early compaction and folded output. */
export type Feature = "reading" | "batches" | "context";

/** How DevFlow goes into one host. */
export interface HostSetup {
  /** As in `--host NAME`. */
  name: string;
  title: string;
  program: string;
  /** The host's folder, in a project and at home. */
  folder: string;
  /** What the host gets besides the guidance, for the preview. */
  gets?: Feature[];
  /** The project file that holds the hooks. */
  hooksFile: string;
  /** DevFlow has no hooks here, and `hooksFile` holds its server. */
  hookless?: boolean;
  /** Never chosen unless `--host` names it. */
  byNameOnly?: boolean;
  /** How the SessionStart hook's command ends, for a host with a hook program of its own. */
  hookCommand?: string;
  /** With the scope `project`, the files to commit, which must name nothing on this machine. The first holds the hooks. */
  sharedFiles?: string[];
  /** The file that holds the hooks with the scope `user`. Without it, the host has no such scope. */
  userHooksFile?(): string;
  /** The host reads the main checkout's local files in every worktree, so only its agents and commands need copies. */
  followsWorktrees?: boolean;
  changes(context: SetupContext): FileChanges;
  /** The server as the project's files have it now. */
  server(root: string, scope?: Scope): Promise<ServerCommand | undefined>;
  /** Why this install has no server on purpose. */
  whyNoServer?(root: string, scope?: Scope): string | undefined;
  /** What the host itself keeps of the install, and how to remove it. */
  leftovers?: string;
  /** The user's hooks on the host's own tools that DevFlow's tools do not set off. */
  bypassedHooks?(root: string): string[];
  /** Steps left to the user, and settings of theirs that switch a part off. */
  advice(root: string, scope?: Scope): Finding[];
}

export function findHost<Found extends HostSetup>(hosts: Found[], name: string): Found {
  const host = hosts.find((each) => each.name === name);
  if (host) return host;
  const known = hosts.map((each) => each.name).join(", ");
  throw inputError("unknown-host", `There is no host named "${name}". Known: ${known}.`);
}

/** Relative to the project's root, or absolute. */
export function hooksFileOf(host: HostSetup, scope: Scope = "local"): string {
  return { local: undefined, project: host.sharedFiles?.[0], user: host.userHooksFile?.() }[scope] ?? host.hooksFile;
}
