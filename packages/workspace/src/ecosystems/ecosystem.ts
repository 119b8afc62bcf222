import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import type { ReportedTest } from "../runners/report.js";

export interface Commands {
  setup: string[];
  checks: string[];
}

/** A folder, with the files in it that git does not ignore. */
export interface Folder {
  dir: string;
  files: string[];
}

/** How one kind of project is recognised, set up and tested. */
export interface Ecosystem {
  name: string;
  /** The names of the files that make a folder such a project. */
  manifests: RegExp;
  /** The commands for a folder, run from inside it. Both lists are empty if it is no such project. */
  detect(folder: Folder): Commands | Promise<Commands>;
  /** The tests that a finished check ran, if this ecosystem's runner ran them. */
  readTests?(check: { command: string; output: string }): ReportedTest[] | Promise<ReportedTest[]>;
}

export const NO_COMMANDS: Commands = { setup: [], checks: [] };

export async function textOf({ dir, files }: Folder, ...names: string[]): Promise<string> {
  const texts = names.filter((name) => files.includes(name)).map((name) => readTextIfPresent(path.join(dir, name)));
  // Detection looks for ASCII words, and the tool that owns a file reports it if it cannot be read.
  return (await Promise.all(texts.map((text) => text.catch(() => "")))).join("\n");
}
