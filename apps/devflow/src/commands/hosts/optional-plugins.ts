import { messageOf } from "@devflow/core/errors";
import { loadSettings, type Settings } from "../../config/settings.js";

/** A broken config must not stop a host's server or a repair. `devflow doctor` reports the fault. */
export async function optionalPlugins(dir: string): Promise<Partial<Settings["plugins"]>> {
  try {
    return (await loadSettings(dir, "skip")).plugins;
  } catch (error) {
    console.error(`devflow: no plugins are loaded: ${messageOf(error)}`);
    return {};
  }
}
