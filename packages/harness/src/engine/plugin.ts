import { inputError } from "@devflow/core/errors";
import type { StageHandler, Workflow } from "@devflow/workflow";
import type { Role } from "../stages/role.js";
import type { Plugins } from "../tools/plugins.js";

/** A plugin stage also gets the run's clone. What it leaves there is committed. */
type PluginStage = (job: Parameters<StageHandler>[0] & { dir: string }) => ReturnType<StageHandler>;

export interface AllPlugins extends Plugins {
  /** One with the name of a built-in role replaces it. */
  roles: Role[];
  workflows: Workflow[];
  stages: { role: string; handler: PluginStage }[];
}

export type DevflowPlugin = Partial<AllPlugins>;

/** Joins the plugins' lists. `nameOf` says which one is at fault. */
export function mergePlugins(given: DevflowPlugin[], nameOf = (index: number): string => `${index + 1}`): AllPlugins {
  const all: AllPlugins = {
    validators: [],
    rules: [],
    filters: [],
    languages: [],
    backends: [],
    skillSources: [],
    transcriptReaders: [],
    providers: [],
    tools: [],
    stageFields: [],
    workflows: [],
    stages: [],
    roles: [],
    hosts: [],
    ecosystems: [],
  };
  for (const [index, plugin] of given.entries()) {
    const fault = (text: string): Error => inputError("bad-plugin", `Plugin "${nameOf(index)}" ${text}`);
    for (const [key, items] of Object.entries(plugin)) {
      if (!Object.hasOwn(all, key)) throw fault(`has an unknown key "${key}". Known: ${Object.keys(all).join(", ")}.`);
      if (!Array.isArray(items)) throw fault(`must give "${key}" as an array.`);
      (all[key as keyof AllPlugins] as unknown[]).push(...items);
    }
  }
  return all;
}
