import { readFileSync } from "node:fs";
import path from "node:path";
import { canIsolate } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { beforeAll, describe, expect, test } from "vitest";
import { hostProject, installHost, MOD } from "./real-host.js";

const isPing = ({ messages }) => messages.at(-1).text.includes("Reply with one full stop");
const cached = (tokens) => ({ uncached: 0, cacheRead: tokens, cacheWrite: 100 });
const SUBSCRIBED = {
  "anthropic-ratelimit-unified-status": "allowed",
  "anthropic-ratelimit-unified-5h-utilization": "0.1",
  "anthropic-ratelimit-unified-5h-reset": "4000000000",
};

/** A project whose mod wakes after a second, not after four and a half minutes. */
async function hurried(files = {}) {
  const p = await hostProject("claude-code", { files, permissions: { allow: ["Bash(node:*)"] } });
  const file = `${MOD}/hooks/keep-warm.ts`;
  writeFiles(p.home, { [file]: readFileSync(path.join(p.home, file), "utf8").replace("270_000", "1000") });
  return p;
}

async function waitOnCommand(p, { reply = {}, ping = {}, env = {} } = {}) {
  p.place.env = env;
  const { requests, exitCode, output } = await p.run((request) => {
    if (request.body.thinking?.budget_tokens >= request.body.max_tokens) return { status: 400, text: "max_tokens" };
    if (isPing(request)) return { text: ".", usage: cached(50_000), ...ping };
    const calls = request.turn === 0 ? [p.shell("node -e 'setTimeout(() => {}, 9000)'")] : [];
    return { text: "FINISHED", calls, usage: cached(50_000), ...reply };
  });
  expect(exitCode, output).toBe(0);
  return requests.filter(({ usage }) => usage);
}

describe.skipIf(!canIsolate())("claude-code's cache", () => {
  beforeAll(() => installHost("claude-code"));

  // The one paces its own thinking, and the other is given a budget.
  test.each(["claude-opus-4-6", "claude-sonnet-4-5"])(
    "is read five times in a long wait, as %s wrote it",
    async (model) => {
      const requests = await waitOnCommand(await hurried(), { env: { ANTHROPIC_MODEL: model } });
      const pings = requests.filter(isPing);
      expect(pings).toHaveLength(5);
      const prefixOf = ({ body: { model, tools, thinking, output_config }, system, messages }) => ({
        ...{ model, tools, thinking, output_config },
        system: system.replace(/^x-anthropic-billing.*/, ""),
        first: messages[0],
      });
      expect(prefixOf(pings[4])).toEqual(prefixOf(requests[0]));
      expect(pings[0].body.max_tokens === 16).toBe(model === "claude-opus-4-6");
      expect(requests.at(-1).raw).not.toContain("full stop");
    },
  );

  test.each([
    ["a short conversation", {}, { reply: { usage: cached(9000) } }, 0],
    [
      "a subscription",
      {},
      { reply: { headers: SUBSCRIBED }, env: { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy" } },
      0,
    ],
    ["the config", { "devflow.config.json": '{"hosts": {"keepWarm": false}}' }, {}, 0],
    ["a miss", {}, { ping: { usage: cached(0) } }, 1],
  ])("is left alone after %s", async (_, files, model, pings) => {
    expect((await waitOnCommand(await hurried(files), model)).filter(isPing)).toHaveLength(pings);
  });

  test("is kept between turns once the user has come back from a pause, which the status line shows", async () => {
    const { exitCode, output, requests } = await (await hurried()).drive(
      (request) => ({ text: isPing(request) ? "." : "FINISHED", usage: cached(50_000) }),
      "see 'context 0K'; say go; see FINISHED; say again; see 'keeping the cache warm .[0-9]+ of'",
    );

    expect(requests.find(isPing).raw).toContain('"again');
    expect(exitCode, output).toBe(0);
  });
});
