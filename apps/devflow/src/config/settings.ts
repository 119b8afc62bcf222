import { type AllPlugins, mergePlugins } from "@devflow/harness/plugin";
import { findProjectRoot, loadConfig } from "./load.js";
import type { Config } from "./schema.js";

export interface Settings {
  config: Config;
  plugins: AllPlugins;
}

/**
 * The project's config with its plugins. If the user has not trusted it, `ask` asks or refuses, and `skip` goes on
 * without the plugins: that is for commands which use none of the other settings that need trust.
 */
export async function loadSettings(cwd: string, untrusted: "ask" | "skip"): Promise<Settings> {
  const config = await loadConfig(cwd);
  const names = config.plugins ?? [];
  if (untrusted === "skip" && names.length === 0) return { config, plugins: mergePlugins([]) };

  const root = findProjectRoot(cwd);
  const { isTrusted, requireTrust } = await import("./trust.js");
  if (untrusted === "ask") await requireTrust(root, config);
  if (!isTrusted(root, config)) {
    console.error('devflow: this project\'s plugins are not loaded until you run "devflow trust".');
    return { config, plugins: mergePlugins([]) };
  }
  const { importPlugins } = await import("./plugins.js");
  return { config, plugins: mergePlugins(await importPlugins(root, names), (index) => names[index] ?? "") };
}
