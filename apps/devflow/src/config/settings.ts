import type { Plugins } from "../plugins/plugin.js";
import { findProjectRoot, loadConfig } from "./load.js";
import type { Config } from "./schema.js";

export interface Settings {
  config: Config;
  plugins: Plugins;
}

/**
 * The project's config with its plugins. If the user has not trusted it, `ask` asks or refuses, and `skip` goes on
 * without the plugins: that is for commands which use none of the other settings that need trust.
 */
export async function loadSettings(cwd: string, untrusted: "ask" | "skip"): Promise<Settings> {
  const config = await loadConfig(cwd);
  const plugins: Plugins = {
    validators: [],
    rules: [],
    filters: [],
    languages: [],
    backends: [],
    skillSources: [],
    transcriptReaders: [],
    hosts: [],
    providers: [],
    tools: [],
    stageFields: [],
    workflows: [],
    stages: [],
  };
  if (untrusted === "skip" && !config.plugins?.length) return { config, plugins };

  const root = findProjectRoot(cwd);
  const { isTrusted, requireTrust } = await import("../plugins/trust.js");
  if (untrusted === "ask") await requireTrust(root, config);
  if (isTrusted(root, config)) {
    const { importPlugins } = await import("../plugins/load.js");
    await importPlugins(root, config.plugins ?? [], plugins);
  } else {
    console.error('devflow: this project\'s plugins are not loaded until you run "devflow trust".');
  }
  return { config, plugins };
}
