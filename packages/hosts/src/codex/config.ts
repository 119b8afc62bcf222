import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Payload } from "@devflow/hook-cli";
import { parseToml } from "../install/toml.js";

export const PROJECT_CONFIG = ".codex/config.toml";

export const codexHome = (): string => path.resolve(process.env.CODEX_HOME || path.join(homedir(), ".codex"));

export const userConfig = (): string => path.join(codexHome(), "config.toml");

export function readToml(file: string): Payload {
  return existsSync(file) ? parseToml(readFileSync(file, "utf8"), file) : {};
}
