import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { checkVersion } from "@devflow/core/version";
import type { ChatMode } from "./plan-mode.js";

const VERSION = 1;

/** What a chat keeps beside its conversations. One that never changed either has no file. */
export interface ChatSettings {
  mode: ChatMode;
  conversation: number;
  /** The conversation may have been told of a mode that no longer holds. */
  hasPlanned: boolean;
}

const fileIn = (dir: string): string => path.join(dir, "chat.json");

export function readSettings(dir: string): ChatSettings {
  const file = fileIn(dir);
  const {
    version,
    mode = "edit",
    conversation = 1,
    hasPlanned = false,
  } = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  checkVersion(file, version, VERSION);
  return { mode, conversation, hasPlanned };
}

export function writeSettings(dir: string, settings: ChatSettings): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  writeFileSync(`${fileIn(dir)}.new`, JSON.stringify({ version: VERSION, ...settings }));
  renameSync(`${fileIn(dir)}.new`, fileIn(dir));
}
