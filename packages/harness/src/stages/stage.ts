import type { SeenLines } from "@devflow/code-map";
import type { ArtifactStore } from "@devflow/core/artifacts";
import type { Tool } from "@devflow/core/tool";
import type { Config } from "../state/config.js";
import type { RunFolders } from "../state/folders.js";
import type { Report } from "../state/progress.js";
import type { Job, RunOptions } from "../state/types.js";
import type { Code } from "../tools/code.js";
import type { Plugins } from "../tools/plugins.js";
import type { Shells } from "../tools/shells.js";
import type { Checker } from "./checker.js";

/** Tells a run's changes from the user's, where both work in one folder. */
export interface Sharing {
  /** What changes during `work` is the run's. */
  acting<T>(work: () => Promise<T>): Promise<T>;
  /** What changes during `work` is the user's, unless the run is acting too. */
  waiting<T>(work: () => Promise<T>): Promise<T>;
  wrapTool(tool: Tool): Tool;
}

/** What every stage of a run works with. */
export interface Run {
  folders: RunFolders;
  /** The run's clone. */
  dir: string;
  config: Config;
  options: RunOptions;
  plugins: Pick<Plugins, "stageFields" | "ecosystems">;
  /** Off for the baseline arm of `devflow bench`. */
  levers: boolean;
  artifacts: ArtifactStore;
  code: Code;
  shells: Shells;
  report: Report;
  sharing?: Sharing | undefined;
}

export interface Stage extends Run, Job {
  checker: Checker;
  /** The lines that the stage's conversation has been shown. */
  seen: SeenLines;
}
