import { tmpdir } from "node:os";
import { execa } from "execa";
import {
  STREAM_JSON_ENV,
  streamJsonArgs,
  streamJsonEvents,
  TOOL_PREFIX,
  userLine,
} from "../claude-like/stream-json.js";
import type { Env, HostDriver, HostLink } from "../executor/driver.js";

// `--bare` would do all this, but it also turns off the subscription's login.
const LEAN_ENV = {
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  // Replies are read from the stream.
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
  CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: STREAM_JSON_ENV.MCP_TOOL_TIMEOUT,
  CLAUDE_CODE_MAX_RETRIES: "4",
  DISABLE_COMPACT: "1",
  ENABLE_TOOL_SEARCH: "false",
  // Set when a run is started from inside Claude Code.
  CLAUDECODE: undefined,
};

const ABOUT_PATHS = "Paths are relative to the project's root, not to the working directory named later.";

const logins = new WeakMap<Env, Promise<boolean>>();

/** Whether Claude Code is logged in to a plan, which a key in the environment would outrank. */
function hasLogin(env: Env): Promise<boolean> {
  const ask = async (): Promise<boolean> => {
    const options = { env: { ...env, ...LEAN_ENV, ANTHROPIC_API_KEY: undefined }, cwd: tmpdir(), timeout: 30_000 };
    const { stdout } = await execa("claude", ["--setting-sources", "user", "auth", "status"], {
      ...options,
      extendEnv: false,
      reject: false,
      stdin: "ignore",
    });
    return /"authMethod":\s*"(claude\.ai|oauth_token)"/.test(stdout);
  };
  const known = logins.get(env) ?? ask();
  logins.set(env, known);
  return known;
}

export const driver: HostDriver = {
  command: "claude",
  npmPackage: "@anthropic-ai/claude-code",
  provider: "anthropic",
  async connect(launch): Promise<HostLink> {
    const { system, baseUrl, env, hasPrice, writeFile, spawn } = launch;
    // A key that comes with an address of its own is meant for that address, and the login is not.
    const dropsKey = Boolean(env.ANTHROPIC_API_KEY) && !baseUrl && !env.ANTHROPIC_BASE_URL && (await hasLogin(env));
    const describeKey = (source: string | undefined): string | undefined => {
      if (source && source !== "none") return `Claude Code is billing an API key (${source}), not a plan.`;
      return dropsKey ? "Claude Code is using your login. To bill ANTHROPIC_API_KEY, use --executor api." : undefined;
    };
    const prompt = writeFile("system.md", `${system}\n\n${ABOUT_PATHS}`);
    const endpoint = baseUrl ? { ANTHROPIC_BASE_URL: baseUrl.replace(/\/v1$/, "") } : undefined;
    const args = streamJsonArgs(launch, { alwaysLoad: true }, endpoint);
    const host = spawn([...args, "--disable-slash-commands", "--system-prompt-file", prompt], {
      ...STREAM_JSON_ENV,
      ...LEAN_ENV,
      ...endpoint,
      ...(dropsKey && { ANTHROPIC_API_KEY: undefined }),
    });
    return {
      toolPrefix: TOOL_PREFIX,
      // Without this mark, Claude Code reads in any file that the text names after an "@".
      say: (text) => host.write({ ...userLine(text), client_composed: true }),
      events: streamJsonEvents(host, { inputHoldsCache: false, asksCost: (model) => !hasPrice(model), describeKey }),
    };
  },
};
