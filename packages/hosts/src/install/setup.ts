import { inputError } from "@devflow/core/errors";
import type { ServerCommand } from "@devflow/hook-cli";
import { COMPACT_AT_TOKENS } from "../figures.js";
import type { Content, FileChanges } from "./changes.js";
import type { Runtime } from "./runtime.js";

export interface HostChoices {
  /** The context size at which the host is to compact. Absent: the host's own choice. */
  compactAt?: number;
  /** The size is only DevFlow's default, so a host that can compact when it pays does that instead. */
  whenItPays?: boolean;
}

export const DEFAULT_CHOICES: HostChoices = { compactAt: COMPACT_AT_TOKENS, whenItPays: true };

export interface SetupContext extends HostChoices {
  root: string;
  runtime: Runtime;
  /** A project file as it is without DevFlow. */
  userContent(file: string): Content;
}

export interface Finding {
  name: string;
  status: "ok" | "warn" | "fail";
  detail: string;
}

/** How DevFlow goes into one host. */
export interface HostSetup {
  /** As in `--host NAME`. */
  name: string;
  title: string;
  program: string;
  /** The host's folder, in a project and at home. */
  folder: string;
  /** The project file that holds the hooks. */
  hooksFile: string;
  /** How the SessionStart hook's command ends, for a host with a hook program of its own. */
  hookCommand?: string;
  changes(context: SetupContext): FileChanges;
  /** The server as the project's files have it now. */
  server(root: string): Promise<ServerCommand | undefined>;
  /** Steps left to the user, and settings of theirs that switch a part off. */
  advice(root: string): Finding[];
}

export function findHost<Found extends HostSetup>(hosts: Found[], name: string): Found {
  const host = hosts.find((each) => each.name === name);
  if (host) return host;
  const known = hosts.map((each) => each.name).join(", ");
  throw inputError("unknown-host", `There is no host named "${name}". Known: ${known}.`);
}
