import { readFileSync } from "node:fs";
import path from "node:path";
import { readSettingsFile, type SettingsLayer } from "@devflow/batch-edit/host-rules";
import { isInside } from "@devflow/core/paths";
import { findMainCheckout } from "@devflow/core/project";
import { fieldsOf, modRanLately, privateServers } from "@devflow/hook-cli";
import { switchesHooksOff } from "../claude-like/install.js";
import type { Finding } from "../install/setup.js";
import { PLUGIN, PUBLIC_PLUGIN } from "./plugin.js";

const TRUST_STEP = "Start Claude Code in a terminal here and trust the folder. Until then it does not load the mod.";

export function advice(layers: SettingsLayer[], root: string): Finding[] {
  const trusted = isTrusted(root);
  return [
    trusted
      ? { name: "trust", status: "ok", detail: "The folder is trusted. Start Claude Code anew after an install." }
      : { name: "trust", status: "warn", detail: TRUST_STEP },
    ...layers.filter(isIgnored).map(
      ({ source }): Finding => ({
        name: "settings",
        status: "fail",
        detail: `Claude Code ignores all of ${source}, as it has a comment or a trailing comma. Take those out.`,
      }),
    ),
    modAdvice(layers, trusted),
  ];
}

function isTrusted(root: string): boolean {
  const { projects } = readSettingsFile(privateServers("claude-code", root).user.file) ?? {};
  const places = [root, findMainCheckout(root) ?? root];
  return Object.entries(fieldsOf(projects)).some(
    ([dir, project]) =>
      fieldsOf(project).hasTrustDialogAccepted === true && places.some((place) => isInside(path.resolve(dir), place)),
  );
}

/** DevFlow reads settings as people save them, and the host only as strict JSON. */
function isIgnored({ scope, source }: SettingsLayer): boolean {
  if (!["local", "project", "user"].includes(scope)) return false;
  try {
    JSON.parse(readFileSync(source, "utf8").trim() || "{}");
    return false;
  } catch {
    return true;
  }
}

function modAdvice(layers: SettingsLayer[], trusted: boolean): Finding {
  const finding = (status: Finding["status"], detail: string): Finding => ({ name: "mod", status, detail });
  const setting = (plugin: string, value: boolean): SettingsLayer | undefined => {
    const deciding = layers.find(({ settings }) => plugin in fieldsOf(settings.enabledPlugins));
    return fieldsOf(deciding?.settings.enabledPlugins)[plugin] === value ? deciding : undefined;
  };
  const withoutHooks = layers.find(({ settings }) => switchesHooksOff(settings));
  if (withoutHooks) return finding("warn", `${withoutHooks.source} switches the mod off, with all hooks.`);
  if (setting(PUBLIC_PLUGIN, true))
    return finding("warn", `The plugin ${PUBLIC_PLUGIN} takes the mod's place. \`devflow init\` switches it off.`);

  const [off, ran] = [setting(PLUGIN, false), modRanLately("claude-code")];
  const fallsBack = (cause: string): Finding =>
    finding(
      "warn",
      `${cause} DevFlow falls back to its hooks: nothing is deferred, and failing commands are not folded.`,
    );
  if (off) return fallsBack(`${off.source} switches the mod off.`);
  if (!setting(PLUGIN, true)) return fallsBack("The mod is not installed for you: `devflow init` adds it.");
  if (ran !== false)
    return finding("ok", ran ? "The mod ran in the last session." : "The mod loads with the next session.");
  const why = trusted ? "mods are off, or Claude Code is older than 2.1.287" : "the folder is not trusted";
  return fallsBack(`The mod did not run in the last session: ${why}.`);
}
