import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { parse } from "smol-toml";
import type { ReportedTest } from "../runners/report.js";

export interface Commands {
  setup: string[];
  checks: string[];
}

/** A folder, with the files in it that git does not ignore. */
export interface Folder {
  dir: string;
  files: string[];
  /** The commands that the project's CI runs in this folder. */
  ci?: string[];
}

/** How one kind of project is recognised, set up and tested. */
export interface Ecosystem {
  name: string;
  /** The names of the files that make a folder such a project. */
  manifests: RegExp;
  /** Its source files. A change to one is checked by the nearest such project above it. Default: every file. */
  sources?: RegExp;
  /** The commands for a folder, run from inside it. Both lists are empty if it is no such project. */
  detect(folder: Folder): Commands | Promise<Commands>;
  /** Whether a folder's checks also cover the projects of this kind inside it. */
  checksMembers?(folder: Folder): boolean | Promise<boolean>;
  /** The part of a file that decides what is installed. Undefined for a file that has no say. */
  dependenciesIn?(name: string, text: string): unknown;
  /** Commands that install changed dependencies, and fail if the lockfile disagrees. Undefined in a workspace's member. */
  reinstall?(folder: Folder): string[] | undefined | Promise<string[] | undefined>;
  /** The tests that a finished check ran, if this ecosystem's runner ran them. */
  readTests?(check: { command: string; output: string }): ReportedTest[] | Promise<ReportedTest[]>;
}

export const NO_COMMANDS: Commands = { setup: [], checks: [] };

export async function textOf({ dir, files }: Folder, ...names: string[]): Promise<string> {
  const texts = names.filter((name) => files.includes(name)).map((name) => readTextIfPresent(path.join(dir, name)));
  // Detection looks for ASCII words, and the tool that owns a file reports it if it cannot be read.
  return (await Promise.all(texts.map((text) => text.catch(() => "")))).join("\n");
}

/** The entries of a TOML file, at any depth, whose keys match. A broken file is for its own tool to report. */
export function tomlEntries(text: string, key: RegExp): unknown[] {
  const within = (table: unknown): unknown[] =>
    Object.entries(typeof table === "object" ? (table ?? {}) : {}).flatMap((entry) =>
      key.test(entry[0]) ? [entry] : within(entry[1]),
    );
  try {
    return within(parse(text));
  } catch {
    return [];
  }
}
