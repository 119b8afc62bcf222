import type { SettingsLayer } from "@devflow/batch-edit/host-rules";
import { fieldsOf, modRanLately } from "@devflow/hook-cli";
import { switchesHooksOff } from "../claude-like/install.js";
import type { Change } from "../install/changes.js";
import type { Runtime } from "../install/runtime.js";
import type { Finding } from "../install/setup.js";

const PLUGIN = "devflow@devflow-installed";

export function pluginSettings({ marketplace }: Runtime): Change[] {
  const source = { source: "directory", path: marketplace };
  return [
    { kind: "set", at: ["extraKnownMarketplaces", "devflow-installed"], value: { source } },
    { kind: "set", at: ["enabledPlugins", PLUGIN], value: true },
  ];
}

export function pluginAdvice(layers: SettingsLayer[]): Finding[] {
  const deciding = layers.find(({ settings }) => PLUGIN in fieldsOf(settings.enabledPlugins));
  const blocker =
    layers.find(({ settings }) => switchesHooksOff(settings)) ??
    (fieldsOf(deciding?.settings.enabledPlugins)[PLUGIN] === false ? deciding : undefined);
  const ran = modRanLately("claude-code");
  if (!blocker && ran !== false) {
    const detail = ran ? "The mod ran in the last session." : "The mod needs version 2.1.287, and has not run yet.";
    return [{ name: "mod", status: "ok", detail }];
  }
  const cause = blocker
    ? `${blocker.source} switches the mod off.`
    : "The mod did not run in the last session: mods are off, or Claude Code is older than 2.1.287.";
  const detail = `${cause} DevFlow falls back to its hooks: nothing is deferred, and failing commands are not folded.`;
  return [{ name: "mod", status: "warn", detail }];
}
