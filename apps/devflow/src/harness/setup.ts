import { existsSync } from "node:fs";
import path from "node:path";
import { modelKeyVariables } from "@devflow/agent";
import { createRedactor } from "@devflow/workspace/secrets";
import { CONFIG_FILE, findProjectRoot } from "../config/load.js";
import { loadSettings, type Settings } from "../config/settings.js";
import { recallOptions } from "../run/options.js";
import type { RunOptions } from "../run/types.js";
import { say } from "../ui/terminal.js";
import { decideSandbox } from "./consent.js";
import { projectInstructions } from "./instructions.js";
import { chooseModels, type ModelFor } from "./models.js";

/** What the user's flags, config and checkout decide for a run or a chat. */
export interface Setup {
  settings: Settings;
  options: RunOptions;
  sandbox: boolean;
  modelFor: ModelFor;
  instructions: string;
  /** False leaves out the skills in the user's home folder. */
  homeSkills?: boolean;
}

export function redactorFor({ plugins }: Settings): (text: string) => string {
  return createRedactor(process.env, modelKeyVariables(plugins.providers));
}

/** Everything that can be refused is refused here, before a run or a chat exists or changes. */
export async function checkSetup(
  { root, work }: { root: string; work: string },
  flags: RunOptions,
  { runsCommands }: { runsCommands: boolean },
): Promise<Setup> {
  const nearest = path.join(findProjectRoot(process.cwd()), CONFIG_FILE);
  if (path.dirname(nearest) !== root && existsSync(nearest))
    say(`${nearest} is not used: runs and chats read the one in ${root}.`);
  const settings = await loadSettings(root, "ask");
  const options = await recallOptions(work, flags);
  return {
    settings,
    options,
    modelFor: await chooseModels(settings, options),
    instructions: await projectInstructions(root, say),
    sandbox: !runsCommands || (await decideSandbox(options.sandbox)),
  };
}
