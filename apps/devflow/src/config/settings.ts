import { type AllPlugins, type DevflowPlugin, mergePlugins } from "@devflow/harness/plugin";
import type { Host } from "@devflow/hosts";
import { findProjectRoot, loadConfig } from "./load.js";
import type { Config } from "./schema.js";

export interface Settings {
  config: Config;
  plugins: Omit<AllPlugins, "hosts"> & { hosts: Host[] };
}

const merged = (plugins: DevflowPlugin[], names: string[] = []): Settings["plugins"] =>
  mergePlugins(plugins, (index) => names[index] ?? "") as Settings["plugins"];

/**
 * The project's config with its plugins. If the user has not trusted it, `ask` asks or refuses, and `skip` goes on
 * without the plugins: that is for commands which use none of the other settings that need trust.
 */
export async function loadSettings(cwd: string, untrusted: "ask" | "skip"): Promise<Settings> {
  const config = await loadConfig(cwd);
  const names = config.plugins ?? [];
  if (untrusted === "skip" && names.length === 0) return { config, plugins: merged([]) };

  const root = findProjectRoot(cwd);
  const { isTrusted, requireTrust } = await import("./trust.js");
  if (untrusted === "ask") await requireTrust(root, config);
  if (!isTrusted(root, config)) {
    console.error('devflow: this project\'s plugins are not loaded until you run "devflow trust".');
    return { config, plugins: merged([]) };
  }
  const { importPlugins } = await import("./plugins.js");
  return { config, plugins: merged(await importPlugins(root, names), names) };
}
