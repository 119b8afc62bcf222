import type { HostSettings } from "@devflow/batch-edit/host-rules";
import { fieldsOf } from "@devflow/hook-cli";
import type { Change } from "../install/changes.js";
import type { Runtime } from "../install/runtime.js";

export const PLUGIN = "devflow@devflow-installed";
/** The same plugin from the public marketplace. It would be loaded in place of this one, and knows of no install. */
export const PUBLIC_PLUGIN = "devflow@devflow";

export function pluginSettings({ marketplace }: Runtime, usersOwn: HostSettings[]): Change[] {
  const source = { source: "directory", path: marketplace };
  const hasSet = (plugin: string, value: boolean): boolean =>
    usersOwn.some(({ enabledPlugins }) => fieldsOf(enabledPlugins)[plugin] === value);
  const enable = (plugin: string, value: boolean): Change => ({ kind: "set", at: ["enabledPlugins", plugin], value });
  return [
    { kind: "set", at: ["extraKnownMarketplaces", "devflow-installed"], value: { source } },
    ...(hasSet(PLUGIN, false) ? [] : [enable(PLUGIN, true)]),
    ...(hasSet(PUBLIC_PLUGIN, true) ? [enable(PUBLIC_PLUGIN, false)] : []),
  ];
}
