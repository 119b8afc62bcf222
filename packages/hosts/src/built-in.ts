import { claudeCode } from "./claude-code/index.js";
import { codebuddy } from "./codebuddy/index.js";
import { codex } from "./codex/index.js";
import type { Executor } from "./executor/executor.js";
import type { Host } from "./host.js";

/** The built-in hosts. The CLI's choices and help come from this list. */
export const hosts: Host[] = [claudeCode, codebuddy, codex];

export const executors: Executor[] = hosts.flatMap(({ executor }) => executor ?? []);
