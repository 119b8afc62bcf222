import { existsSync } from "node:fs";
import path from "node:path";
import { CONFIG_FILE, findProjectRoot } from "@devflow/core/project";
import type { RouterSettings } from "@devflow/rtk-router/fold";
import { DEFAULT_GATE_POLICY, type GatePolicy } from "./gate-policy.js";
import { fieldsOf, numberOf } from "./payload.js";

interface HookSettings {
  gate: GatePolicy;
  keepWarm: boolean;
  router: RouterSettings;
}

/** The hook's part of `devflow.config.json`. A file that is not JSON throws, and so switches off what it configures. */
export async function readHookSettings(dir: string): Promise<HookSettings> {
  const file = path.join(findProjectRoot(dir), CONFIG_FILE);
  const config = existsSync(file) ? (await import("@devflow/batch-edit/host-rules")).readSettingsFile(file) : {};
  const { gate = DEFAULT_GATE_POLICY.mode, nudgeAt, denyAt, keepWarm } = fieldsOf(config?.hosts);
  // Picked by name: the router also takes paths, which a repository must not set.
  const { enabled, backend, tiers, maxTokens } = fieldsOf(config?.router) as RouterSettings;
  return {
    gate: {
      mode: gate === "adaptive" || gate === "strict" ? gate : "off",
      nudgeAt: numberOf(nudgeAt) ?? DEFAULT_GATE_POLICY.nudgeAt,
      denyAt: numberOf(denyAt) ?? DEFAULT_GATE_POLICY.denyAt,
    },
    keepWarm: keepWarm !== false,
    router: { enabled, backend, tiers, maxTokens },
  };
}
