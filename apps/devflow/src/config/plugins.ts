import path from "node:path";
import { pathToFileURL } from "node:url";
import { inputError, messageOf } from "@devflow/core/errors";
import type { DevflowPlugin } from "@devflow/harness/plugin";
import { resolve } from "import-meta-resolve";
import { CONFIG_FILE } from "./load.js";

/** Imports each module as the project itself would. */
export async function importPlugins(root: string, names: string[]): Promise<DevflowPlugin[]> {
  const plugins: DevflowPlugin[] = [];
  const parent = pathToFileURL(path.join(root, CONFIG_FILE)).href;
  for (const name of names) {
    const fault = (text: string, cause?: unknown): Error => inputError("bad-plugin", `Plugin "${name}" ${text}`, cause);
    let plugin: unknown;
    try {
      ({ plugin } = await import(resolve(path.isAbsolute(name) ? pathToFileURL(name).href : name, parent)));
    } catch (error) {
      throw fault(`cannot be loaded: ${messageOf(error)}`, error);
    }
    if (!plugin || typeof plugin !== "object") throw fault('must export an object named "plugin".');
    plugins.push(plugin);
  }
  return plugins;
}
