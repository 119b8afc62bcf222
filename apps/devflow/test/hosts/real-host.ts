import { readFileSync } from "node:fs";
import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { runIsolated } from "@devflow/testkit/isolated";
import { type ModelRequest, type Reply, startModelServer } from "@devflow/testkit/model-server";
import { installPeer } from "@devflow/testkit/peers";
import { type Files, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect } from "vitest";

export const BATCH = "mcp__devflow__replace_batch";

export const MOD = ".local/state/devflow/runtime/dist/marketplace/devflow";

type Script = (request: ModelRequest) => Reply;

const TERMINAL = `term() { tmux -u -S "$TMPDIR/tmux" "$@"; }
trap 'term capture-pane -p; term kill-server; sleep 2' EXIT
see() { for _ in $(seq 90); do term capture-pane -p | grep -qE "$1" && return; sleep 1; done; echo "Never saw: $1"; exit 1; }
press() { sleep 2; term send-keys "$1"; }
say() { sleep 4; term send-keys -l "$1"; press Enter; }`;

const HOSTS = {
  "claude-code": {
    spec: "@anthropic-ai/claude-code@2.1.358",
    program: "claude",
    folder: ".claude",
    args: (prompt) => ["-p", prompt],
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    terminalArgs: "--permission-mode default",
    home: (_, dir) => ({
      ".claude.json": JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ["dummy"] },
        projects: { [dir]: { hasTrustDialogAccepted: true } },
      }),
    }),
  },
  codebuddy: {
    spec: "@tencent-ai/codebuddy-code@2.192.0",
    program: "codebuddy",
    folder: ".codebuddy",
    args: (prompt) => ["-p", prompt, "--model", "mock"],
    env: (url) => ({
      CODEBUDDY_BASE_URL: `${url}/v1`,
      CODEBUDDY_API_KEY: "dummy",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    terminalArgs: '--model mock --settings "{\\"trustedDirectories\\": [\\"$PWD\\"]}"',
    // Without a known window it never compacts.
    home: () => ({
      ".codebuddy/models.json": JSON.stringify({
        models: [{ id: "mock", maxInputTokens: 1_000_000, supportsToolCall: true }],
      }),
    }),
  },
  codex: {
    spec: "@openai/codex@0.177.4",
    program: "codex",
    folder: ".codex",
    args: (prompt) => ["exec", "--dangerously-bypass-hook-trust", prompt],
    terminalArgs: "-m gpt-6-sol",
    env: () => ({ MOCK_KEY: "dummy" }),
    home: (url, dir) => ({
      ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects."${dir}"]
trust_level = "trusted"
`,
    }),
  },
};

export const installHost = (host) => installPeer(HOSTS[host].spec);

/** Codex's arguments for a model that calls its tools from a script, and one such call. */
export const CODE_MODE = ["-m", "gpt-6-sol"];
export const inScript = (tool, input) => ({
  name: "functions__exec",
  arguments: `text(await tools.${tool}(${JSON.stringify(input)}))`,
});

/** A context size, as the model reports it. */
export const contextOf = (tokens: number) => ({ uncached: tokens, cacheRead: 0, cacheWrite: 0 });

export const asksForSummary = ({ raw }) => raw.includes("Write a handoff so that you can go on");

/** A repository, with spaces and CJK in its path, into which `devflow init` has put DevFlow. */
export async function hostProject(
  host,
  { files = {} as Files, permissions = undefined, gate = undefined, scope = "local", mod = true, homeFiles = {} } = {},
) {
  const { folder, program, ...how } = HOSTS[host];
  const dir = scratchRepo(
    {
      "a.txt": "one\ntwo\nthree\nfour\nfive\nsix\n",
      "b.txt": "beta\n",
      ...(gate && { "devflow.config.json": JSON.stringify({ hosts: { gate } }) }),
      ...files,
    },
    "我的 repo-",
  );
  const home = scratchDir(
    permissions ? { [`${folder}/settings.json`]: JSON.stringify({ permissions }) } : {},
    "my home-",
  );
  writeFiles(home, homeFiles);
  // Init adds to this file, so it must be there first.
  if (host === "claude-code") writeFiles(home, how.home("", dir));
  const init = await devflow(["init", "--host", host, "--scope", scope], { cwd: dir, env: { HOME: home } });
  expect(init.exitCode, init.stderr).toBe(0);
  if (!mod) writeFiles(home, { [`${MOD}/hooks/hooks.json`]: '{"hooks": {}}' });
  const place = { cwd: dir, home, env: {} };
  const at = (file) => path.join(dir, file);

  async function withModel(script: Script, command: string, args: string[]) {
    const server = await startModelServer(script);
    const installed =
      host === "codex" && scope === "user" ? readFileSync(path.join(home, ".codex/config.toml"), "utf8") : "";
    // An install for the user has keys to go before the test's, and a table to go after them.
    const [keys, table = ""] = installed.split(/(?=# >>> devflow server)/);
    const own = Object.entries(host === "claude-code" ? {} : how.home(server.url, dir));
    writeFiles(home, Object.fromEntries(own.map(([file, text]) => [file, keys + text + table])));
    const { exitCode, stdout, stderr } = await runIsolated(command, args, {
      ...place,
      env: { LANG: "C.UTF-8", ...how.env(server.url), ...place.env },
      path: [path.join(await installHost(host), ".bin")],
      ports: [server.port],
      timeoutMs: 280_000,
    });
    await server.close();
    const { requests } = server;
    const results = requests.at(-1)?.messages.flatMap(({ role, text }) => (role === "tool" ? [text] : [])) ?? [];
    return { requests, results, exitCode, output: `${stdout}\n${stderr}` };
  }

  return {
    dir,
    home,
    /** Where, and as whom, the host is started. */
    place,
    folder,
    at,
    text: (file) => readFileSync(at(file), "utf8"),
    json: (file) => JSON.parse(readFileSync(at(file), "utf8")),
    read: (file) => ({ name: "Read", arguments: { file_path: at(file) } }),
    edit: (file, from) => ({
      name: "Edit",
      arguments: { file_path: at(file), old_string: from, new_string: from.toUpperCase() },
    }),
    batch: (...edits: [string, string][]) => ({
      name: BATCH,
      arguments: {
        replacements: edits.map(([file, from]) => ({
          file_path: at(file),
          old_str: from,
          new_str: from.toUpperCase(),
        })),
      },
    }),
    shell: (command) =>
      host === "codex"
        ? { name: "exec_command", arguments: { cmd: command } }
        : { name: "Bash", arguments: { command } },

    /** Runs the real CLI headless. Each step is one reply, or the calls of one. */
    run(steps: (Reply | Reply["calls"])[] | Script, args: string[] = [], prompt = "do it") {
      let next = 0;
      const inOrder = () => {
        const step = steps[next++] ?? { text: "done" };
        return Array.isArray(step) ? { calls: step } : step;
      };
      return withModel(typeof steps === "function" ? steps : inOrder, program, [...how.args(prompt), ...args]);
    },

    /** Runs the real CLI in tmux, driven by a shell script that has `see REGEX`, `say TEXT` and `press KEY`. */
    drive: (script: Script, keys: string) =>
      withModel(script, "bash", [
        "-ec",
        `${TERMINAL}\nterm new -d -x 150 -y 50 '${program} ${how.terminalArgs}'\n${keys}`,
      ]),
  };
}
