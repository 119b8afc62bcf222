import type { HostAdapter } from "../types.js";
import { claudeCode } from "./claude-code.js";
import { codebuddy } from "./codebuddy.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";

export const BUILT_IN_HOSTS: HostAdapter[] = [claudeCode, codebuddy, codex, gemini];
