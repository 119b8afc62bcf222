import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { confirm, say } from "../ui/terminal.js";
import { CONFIG_FILE } from "./load.js";
import type { Config } from "./schema.js";

/** Settings that run code, widen the sandbox, or choose where keys and logins are used. */
const SENSITIVE = ["plugins", "mcpServers", "sandbox", "setup", "checks", "baseUrl", "executor"] as const;
const TRUST_VERSION = 1;

export function sensitiveSettings(config: Config): Config {
  return Object.fromEntries(SENSITIVE.flatMap((key) => (config[key] === undefined ? [] : [[key, config[key]]])));
}

/** Named after what was trusted, so that changing a setting or a local plugin's entry file asks again. */
function trustFile(root: string, config: Config): string {
  const hash = createHash("sha256").update(JSON.stringify([realpathSync(root), sensitiveSettings(config)]));
  for (const file of (config.plugins ?? [])
    .filter((name) => name.startsWith("."))
    .map((name) => path.join(root, name))) {
    if (existsSync(file)) hash.update(readFileSync(file));
  }
  return devflowHome("trusted", `${hash.digest("hex")}.json`);
}

export function isTrusted(root: string, config: Config): boolean {
  return Object.keys(sensitiveSettings(config)).length === 0 || existsSync(trustFile(root, config));
}

export function trust(root: string, config: Config): Promise<void> {
  return writeAtomic(
    trustFile(root, config),
    JSON.stringify({ version: TRUST_VERSION, root, settings: sensitiveSettings(config) }),
  );
}

/** Asks on a terminal; refuses without one. */
export async function requireTrust(root: string, config: Config): Promise<void> {
  if (isTrusted(root, config)) return;
  const settings = sensitiveSettings(config);
  say(`${CONFIG_FILE} asks for:\n${JSON.stringify(settings, null, 2)}`);
  if (await confirm("Trust these settings?")) return trust(root, config);
  throw inputError(
    "untrusted-config",
    `${CONFIG_FILE} sets ${Object.keys(settings).join(", ")}, which you have not trusted. Read it, then run "devflow trust".`,
  );
}
