import { claudeCodeReader } from "./claude-code.js";
import { codeBuddyReader } from "./codebuddy.js";
import { codexReader } from "./codex.js";
import { devflowReader } from "./devflow.js";
import { geminiReader } from "./gemini.js";
import { opencodeFileReader, opencodeReader } from "./opencode.js";
import { piReader } from "./pi.js";
import type { TranscriptReader } from "./types.js";

export const BUILT_IN_READERS: readonly TranscriptReader[] = [
  claudeCodeReader,
  codexReader,
  codeBuddyReader,
  geminiReader,
  opencodeReader,
  opencodeFileReader,
  piReader,
  devflowReader,
];
