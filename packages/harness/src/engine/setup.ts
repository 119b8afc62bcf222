import { type AgentOptions, modelKeyVariables, toModel } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import { knownSecrets, sandboxSupport } from "@devflow/workspace";
import { createRedactor, type Env } from "@devflow/workspace/secrets";
import * as z from "zod";
import { builtInRoles } from "../roles/built-in.js";
import type { Role } from "../stages/role.js";
import { type Config, harnessSettings } from "../state/config.js";
import type { Confirm } from "../state/consent.js";
import { recallOptions } from "../state/options.js";
import type { Report } from "../state/progress.js";
import { batchBudget, type SharedBudget } from "../state/shared-budget.js";
import type { RunOptions } from "../state/types.js";
import { loadInstructions } from "../tools/instructions.js";
import { chooseModels, type Executor, type ModelFor } from "../tools/models.js";
import { type AllPlugins, type DevflowPlugin, mergePlugins } from "./plugin.js";

/** What runs and chats have in common. */
export interface HarnessOptions extends Omit<RunOptions, "model" | "executor"> {
  /** The user's repository, or a folder in it. */
  root: string;
  /** A run works in that folder itself, and not in a clone. The folder then need not be in a repository, for a chat either. */
  inPlace?: boolean;
  /** `PROVIDER/NAME`, or a model that plays every role. */
  model?: string | AgentOptions["model"];
  executor?: string | Executor;
  /** The keys of `devflow.config.json`. They are trusted as given; the file itself is not read. */
  config?: Config;
  plugins?: DevflowPlugin[];
  /** Holds the model keys. Commands get it without its credentials. Default, also for `PATH` and `HOME`: this process's. */
  env?: Env;
  /** False leaves out the skills and instructions in the user's home folder. */
  homeSkills?: boolean;
  /** Limits that other runs spend from too. */
  sharedBudget?: SharedBudget;
  onEvent?: Report;
  /** Told what is left out before work starts. By default that is a `note` event. */
  warn?(text: string): void;
  /** Asks the user for consent, such as to go without a sandbox. By default the answer is no. */
  confirm?: Confirm;
}

/** What the caller's options and the checkout decide for a run or a chat. */
export interface Setup {
  config: Config;
  plugins: AllPlugins;
  roles: Role[];
  options: RunOptions;
  env: Env;
  sandbox: boolean;
  levers: boolean;
  homeSkills: boolean;
  modelFor: ModelFor;
  instructions: string;
  sharedBudget: SharedBudget | undefined;
  redact(text: string): string;
}

export function warnerOf({ warn, onEvent }: HarnessOptions): (text: string) => void {
  return warn ?? ((text) => onEvent?.({ type: "note", text }));
}

/** Going without the sandbox takes `sandbox: false` or the user's consent; `yes` is not enough. */
async function decideSandbox(wanted: boolean | undefined, env: Env, { confirm }: HarnessOptions): Promise<boolean> {
  if (wanted === false) return false;
  const support = await sandboxSupport(env);
  if (support.available) return true;
  const problem = `No sandbox is available. ${support.reason}`;
  if (await confirm?.(`${problem}\nRun model-written commands with your own rights?`)) return false;
  throw inputError("no-sandbox", `${problem}\nPass --no-sandbox to run model-written commands with your own rights.`);
}

/** Keys of `devflow.config.json` that only the CLI reads. */
const CLI_KEYS = { $schema: z.unknown(), version: z.unknown(), hosts: z.unknown(), plugins: z.array(z.string()) };

function checkConfig(given: unknown, roleNames: string[]): Config {
  const { data, error } = z
    .strictObject({ ...harnessSettings, ...CLI_KEYS })
    .partial()
    .safeParse(given);
  if (error) throw inputError("bad-config", z.prettifyError(error));
  const unknown = Object.keys(data.roles ?? {}).find((name) => !roleNames.includes(name));
  if (unknown) throw inputError("bad-config", `There is no role "${unknown}". Known: ${roleNames.join(", ")}.`);
  return data;
}

function withoutModels({ model, ladder, baseUrl, roles = {}, ...rest }: Config): Config {
  const kept = Object.entries(roles).map(([name, role]) => [name, { mcpServers: role?.mcpServers }]);
  return { ...rest, roles: Object.fromEntries(kept) };
}

/** Everything that can be refused is refused here, before a run or a chat exists or changes. */
export async function checkSetup(
  { root, work }: { root: string; work: string },
  given: HarnessOptions,
  { runsCommands }: { runsCommands: boolean },
): Promise<Setup> {
  const { executor, homeSkills = true } = given;
  const model = typeof given.model === "object" ? toModel(given.model) : given.model;
  const env = given.env ? { PATH: process.env.PATH, HOME: process.env.HOME, ...given.env } : process.env;
  const plugins = mergePlugins(given.plugins ?? []);
  const executors = typeof executor === "object" ? [executor] : plugins.hosts.flatMap((host) => host.executor ?? []);
  const roles = [...new Map([...builtInRoles, ...plugins.roles].map((role) => [role.name, role])).values()];
  const roleNames = [...roles.map(({ name }) => name), "explorer"];
  const configured = checkConfig(given.config ?? {}, roleNames);
  const options = await recallOptions(
    work,
    {
      ...given,
      model: typeof model === "object" ? undefined : model,
      executor: typeof executor === "object" ? executor.name : executor,
    },
    configured.model,
  );
  if (typeof model === "object") {
    if (given.ladder) throw inputError("two-models", "Give a model or a ladder, not both.");
    options.ladder = undefined;
  }
  // The config's models are meant for the executor that it names.
  const isOtherExecutor = ![undefined, "api", configured.executor].includes(options.executor);
  const config = typeof model === "object" || isOtherExecutor ? withoutModels(configured) : configured;
  return {
    ...{ config, plugins, roles, options, env, homeSkills },
    levers: options.levers !== "off",
    sharedBudget: given.sharedBudget ?? (options.batch ? batchBudget(options.batch) : undefined),
    redact: createRedactor(
      env,
      modelKeyVariables(plugins.providers),
      await knownSecrets(root, config.sandbox?.allowRead),
    ),
    modelFor:
      typeof model === "object"
        ? () => model
        : chooseModels({ ...plugins, executors, config, options, env }, roleNames),
    instructions: await loadInstructions(root, homeSkills ? env : {}, warnerOf(given)),
    sandbox: !runsCommands || (await decideSandbox(options.sandbox, env, given)),
  };
}
