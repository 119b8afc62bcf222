import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { EXECUTOR_NAMES, EXECUTORS, hostCall, hostSetting } from "@devflow/testkit/executors";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { type ModelRequest, type Reply, startModelServer } from "@devflow/testkit/model-server";
import { git, scratchRepo } from "@devflow/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import { EXAMPLE_FILES, REQUIREMENT } from "../../src/demo/example.js";
import { demoReplies } from "../../src/demo/script.js";
import { PROMPTS } from "../run/support.js";

const LIMIT_MS = 900_000;

/** The demo's replies, found past whatever the host puts around our prompt. */
function demoModel(request: ModelRequest): Reply {
  const system = Object.values(PROMPTS).find((prompt) => request.system.includes(prompt)) ?? "";
  const opening = request.messages.flatMap(({ role, text }) => (role === "user" ? text : [])).join("\n");
  const reply = demoReplies({ system, opening })?.[request.turn];
  if (!reply) return { status: 400, text: `The script has no turn ${request.turn}.` };
  return { calls: reply.calls?.map((call) => hostCall(request, call.name, call.arguments)) };
}

describe.skipIf(!canIsolate())("devflow run (needs unshare and ip)", () => {
  test.each(EXECUTOR_NAMES)(
    "%s takes a requirement through every role to a branch",
    { timeout: LIMIT_MS },
    async (executor) => {
      const server = await startModelServer(demoModel);
      onTestFinished(server.close);
      const cwd = scratchRepo(EXAMPLE_FILES);
      const { model } = EXECUTORS[executor];
      const choice = ["--executor", executor, "--base-url", server.url, ...(model ? ["--model", model] : [])];
      const args = [DEVFLOW_BIN, "run", REQUIREMENT, "--size", "full", "--yes", "--no-sandbox", "--json", ...choice];
      const setting = await hostSetting(executor, server);
      const { stdout, stderr, exitCode } = await runIsolated("node", args, { ...setting, cwd, timeoutMs: LIMIT_MS });

      expect(exitCode, `${stderr}\n${stdout}`).toBe(0);
      const { status, branch, usage } = JSON.parse(String(stdout));
      expect(status).toBe("completed");
      expect(git(cwd, "show", `${branch}:src/pricing.js`)).toContain("Math.round");
      expect(git(cwd, "show", `${branch}:test/coupons.test.js`)).toContain("SAVE10");
      const charged = server.requests.map((request) => request.usage ?? expect.unreachable());
      expect(usage).toMatchObject({
        requests: charged.length,
        inputTokens: charged.reduce((sum, one) => sum + one.uncached + one.cacheRead + one.cacheWrite, 0),
        outputTokens: charged.reduce((sum, one) => sum + one.output, 0),
      });
    },
  );
});
