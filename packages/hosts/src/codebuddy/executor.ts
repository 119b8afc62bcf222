import {
  STREAM_JSON_ENV,
  streamJsonArgs,
  streamJsonEvents,
  TOOL_PREFIX,
  userLine,
} from "../claude-like/stream-json.js";
import { type HostDriver, type HostLink, RESULT_TOKENS } from "../executor/driver.js";

const LEAN_ENV = {
  CODEBUDDY_DISABLE_AUTO_MEMORY: "1",
  CODEBUDDY_DISABLE_SYSTEM_REMINDER_MD: "1",
  CODEBUDDY_DISABLE_GIT_PROMPT_CONTEXT: "1",
  CODEBUDDY_CODE_DISABLE_SESSION_SUMMARY: "1",
  CODEBUDDY_SKIP_BUILTIN_MARKETPLACE: "1",
  CODEBUDDY_TOOL_RESULT_THRESHOLD_KB: String(RESULT_TOKENS / 250),
  CODEBUDDY_FIRST_RUN_MCP_PREWAIT_TIMEOUT_MS: STREAM_JSON_ENV.MCP_TIMEOUT,
  CODEBUDDY_MAX_RETRIES: "4",
};

/**
 * CodeBuddy runs a leading "/" or "!" as a command, and reads in the file named after an "@". It works in an empty
 * folder, so only a mention that leaves that folder needs the backslash; `@decorator` stays as it is.
 */
export function asPlainText(text: string): string {
  return text.replace(/^(\s*)([/!#])/, "$1\\$2").replace(/(?<!\S)@\S+/g, (mention) => {
    return /^@\W*([/\\~]|\w+:)|\.\./.test(mention) ? `\\${mention}` : mention;
  });
}

export const driver: HostDriver = {
  command: "codebuddy",
  npmPackage: "@tencent-ai/codebuddy-code",
  provider: "codebuddy",
  connect(launch): HostLink {
    const { system, baseUrl, writeFile, spawn } = launch;
    const endpoint = baseUrl ? { CODEBUDDY_BASE_URL: baseUrl } : undefined;
    // The system prompt is a template there, so ours goes in as a value.
    const template = ["--system-prompt-file", writeFile("system.md", "{{ devflowPrompt }}")];
    const values = [
      "--prompt-vars-file",
      writeFile("values.json", { version: 1, variables: { devflowPrompt: system } }),
    ];
    const args = streamJsonArgs(launch, { defer_loading: false }, endpoint);
    const host = spawn([...args, ...template, ...values], { ...STREAM_JSON_ENV, ...LEAN_ENV, ...endpoint });
    return {
      toolPrefix: TOOL_PREFIX,
      say: (text) => host.write(userLine(asPlainText(text))),
      events: streamJsonEvents(host, { inputHoldsCache: true }),
    };
  },
};
