import path from "node:path";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { startModelServer } from "@devflow/testkit/model-server";
import { installPeer } from "@devflow/testkit/peers";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { greetingRepo } from "./support.js";

const WRITE = "echo goodbye > greeting.txt";
const PI = { spec: "@earendil-works/pi-coding-agent@0.74.0", call: { name: "bash", arguments: { command: WRITE } } };
const CLAUDE = { spec: "@anthropic-ai/claude-code@2.1.358", call: { name: "Bash", arguments: { command: WRITE } } };
const CODEX = { spec: "@openai/codex@0.177.4", call: { name: "exec_command", arguments: { cmd: WRITE } } };
const USAGE = { uncached: 100, cacheRead: 1000, cacheWrite: 0, output: 10 };

test.skipIf(!canIsolate()).each([
  ["pi", "anthropic/claude-sonnet-4-5", PI],
  ["control", "openai/gpt-5.4", PI],
  ["pi", "openai-compatible/gpt-5.4", PI],
  ["claude-code", "anthropic/claude-sonnet-4-5", CLAUDE],
  ["codex", "openai/gpt-5.5", CODEX],
])("bench reads what %s spent on %s", async (agent, model, { spec, call }) => {
  const bin = path.join(await installPeer(spec), ".bin");
  const isPeer = ({ raw }) => !raw.includes("replace_batch");
  const replies = [{ calls: [call] }];
  const ours = [{ text: "Hm." }];
  const server = await startModelServer((request) =>
    isPeer(request)
      ? { ...(replies.shift() ?? { text: "Done." }), usage: USAGE }
      : (ours.shift() ?? { status: 400, text: "No." }),
  );
  const task = { requirement: "- Say goodbye", check: "grep -q goodbye greeting.txt" };
  const tasks = path.join(scratchDir({ "tasks.json": JSON.stringify([task]) }), "tasks.json");
  const options = ["--model", model, "--base-url", server.url, "--no-sandbox"];
  const { stdout, stderr, exitCode } = await runIsolated(
    "node",
    [DEVFLOW_BIN, "bench", tasks, "--against", agent, "--repeat", "1", "--json", "--", ...options],
    {
      cwd: greetingRepo(),
      path: [bin],
      ports: [server.port],
      env: { ANTHROPIC_API_KEY: "dummy", OPENAI_API_KEY: "dummy", OPENAI_COMPATIBLE_API_KEY: "dummy" },
    },
  );
  await server.close();
  expect(exitCode, stderr).toBe(0);

  const totals = JSON.parse(stdout).agents[agent];
  expect(totals, stderr).toMatchObject({
    solved: 1,
    steps: 2,
    cachedTokens: 2000,
    uncachedTokens: 200,
    outputTokens: 20,
  });
  expect(totals.costPerSolved).toBeGreaterThan(0);
  const requests = server.requests.filter(isPeer);
  expect(requests.map(({ body }) => body.model)).toEqual(Array(2).fill(model.split("/")[1]));
  expect(requests[0].raw).toContain("- Say goodbye");
  expect(requests[0].raw.includes("Writing a token costs")).toBe(agent === "control");
});
