import { claudeCode } from "./claude-code/index.js";
import { codebuddy } from "./codebuddy/index.js";
import { codex } from "./codex/index.js";
import { copilot, cursor } from "./editors/index.js";
import type { Executor } from "./executor/executor.js";
import { gemini } from "./gemini/index.js";
import type { Host } from "./host.js";
import { opencode } from "./opencode/index.js";

/** The built-in hosts. The CLI's choices and help come from this list. */
export const hosts: Host[] = [claudeCode, codebuddy, codex, gemini, opencode, cursor, copilot];

export const executors: Executor[] = hosts.flatMap(({ executor }) => executor ?? []);
