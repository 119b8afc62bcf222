import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { analyze } from "@devflow/ledger/analyze";
import { openLedger } from "@devflow/ledger/ledger";
import type { PriceOverrides } from "@devflow/ledger/prices";
import { NO_USAGE } from "@devflow/ledger/usage";
import { eventsIn, type Spent } from "./trial.js";

export interface PeerModel {
  provider: string;
  name: string;
  keyVariable: string;
  /** Ends in the API's version, such as `/v1`. */
  baseUrl?: string;
  prices?: PriceOverrides;
}

interface Launch {
  args: string[];
  env: NodeJS.ProcessEnv;
}

/**
 * Another agent's CLI, which reads the requirement from its input. `home` is an empty folder for its settings and
 * transcripts, so that the user's plugins and instructions are not measured.
 */
export interface Peer {
  program: string;
  /** The provider whose API it speaks, if it speaks only one. */
  provider?: string;
  launch(model: PeerModel, home: string): Promise<Launch>;
  spent(model: PeerModel, home: string, stdout: string): Promise<Spent>;
}

interface PiUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

interface PiEvent {
  type: string;
  message?: { role: string; usage?: PiUsage };
  result?: { usage?: PiUsage };
}

/** What DevFlow's prompt teaches about cost, without its tools. */
const GUIDANCE = `
Writing a token costs 4 times reading one. Another response costs 8% of what you have read so far, so early on 100
lines cost as much as 5 responses. Work in narrow steps. First only search, reading nothing. Then read just what the
hits show you must change or call, some 10 to 30 lines a place; most tasks need under 150 lines in all. Batch calls,
and send no commentary.
Put all edits in one response, and type only the lines that change: have a short shell script move code and generate
whatever follows a pattern. Follow the code's conventions and formatting, test each point of the requirement and its
edge cases in few lines, as rows of one table where that fits, and update the docs and types that the change outdates.
Never weaken a test or check. Run the checks in the same response as your edits. End with a summary of one sentence.`.trim();

const withoutVersion = (baseUrl?: string): string | undefined => baseUrl?.replace(/\/v1$/, "");

function piProvider({ provider, name, keyVariable, baseUrl }: PeerModel): object {
  if (provider === "anthropic") return { baseUrl: withoutVersion(baseUrl) };
  if (provider === "openai") return { baseUrl };
  const apiKey = process.env[keyVariable] ? `$${keyVariable}` : "none";
  return { baseUrl, apiKey, api: "openai-completions", models: [{ id: name }] };
}

const pi = (...extra: string[]): Peer => ({
  program: "pi",
  async launch(model, home): Promise<Launch> {
    const providers = model.baseUrl ? { [model.provider]: piProvider(model) } : {};
    await writeFile(path.join(home, "models.json"), JSON.stringify({ providers }));
    return {
      args: ["--mode", "json", "--provider", model.provider, "--model", model.name, ...extra],
      env: { PI_CODING_AGENT_DIR: home, PI_OFFLINE: "1" },
    };
  },
  async spent({ provider, name, prices }, _home, stdout): Promise<Spent> {
    const ledger = openLedger(undefined, { prices });
    for (const { type, message, result } of eventsIn<PiEvent>(stdout)) {
      const isReply = type === "message_end" && message?.role === "assistant";
      const used = isReply ? message.usage : type === "compaction_end" ? result?.usage : undefined;
      // A refused request is reported as a reply that used nothing.
      if (!used || used.input + used.cacheRead + used.cacheWrite === 0) continue;
      const { input: uncached, cacheRead, cacheWrite: cacheWrite5m, output } = used;
      const usage = { ...NO_USAGE, uncached, cacheRead, cacheWrite5m, output };
      ledger.record({ run: "", stage: "", role: "", model: `${provider}/${name}`, usage });
    }
    return ledger.totals();
  },
});

/** Transcripts have each request, a subagent's too; the hosts' own totals do not. */
const transcriptsIn =
  (folder: string): Peer["spent"] =>
  ({ prices }, home) =>
    analyze([path.join(home, folder)].filter(existsSync), { prices });

const claudeCode: Peer = {
  program: "claude",
  provider: "anthropic",
  launch: async ({ name, keyVariable, baseUrl }, home) => ({
    args: ["--print", "--model", name, "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
    env: {
      CLAUDE_CONFIG_DIR: home,
      ANTHROPIC_API_KEY: process.env[keyVariable],
      ANTHROPIC_BASE_URL: withoutVersion(baseUrl),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDECODE: undefined,
    },
  }),
  spent: transcriptsIn("projects"),
};

const codex: Peer = {
  program: "codex",
  provider: "openai",
  async launch({ name, keyVariable, baseUrl = "https://api.openai.com/v1" }, home): Promise<Launch> {
    const key = process.env[keyVariable] ? `, env_key="${keyVariable}"` : "";
    const provider = `model_providers.bench={name="bench", wire_api="responses", base_url=${JSON.stringify(baseUrl)}${key}}`;
    return {
      args: [
        "exec",
        "--model",
        name,
        "--sandbox",
        "workspace-write",
        "-c",
        "model_provider=bench",
        "-c",
        provider,
        "-",
      ],
      env: { CODEX_HOME: home },
    };
  },
  spent: transcriptsIn("sessions"),
};

export const PEERS: ReadonlyMap<string, Peer> = new Map([
  ["pi", pi()],
  ["control", pi("--append-system-prompt", GUIDANCE)],
  ["claude-code", claudeCode],
  ["codex", codex],
]);
