import { readFileSync } from "node:fs";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, describe, expect, test } from "vitest";
import { CODE_MODE, contextOf, hostProject, inScript, installHost } from "./real-host.js";

const STEERING = "Write a handoff so that you can go on";
const suite = (count, extra = "") => `const { test } = require("node:test");
for (let n = 0; n < ${count}; n++) test(\`passing case \${n}\`, () => {});
${extra}`;
const files = {
  "small.test.js": suite(40),
  "large.test.js": suite(900),
  "failing.test.js": suite(40, 'test("the broken one", () => require("node:assert").equal(41, 42));'),
};

describe.skipIf(!canIsolate()).each(["claude-code", "codebuddy", "codex"])("context in %s", (host) => {
  beforeAll(() => installHost(host));
  // In Codex's own sandbox, node:test loses its children's output.
  const args = host === "codex" ? ["-s", "danger-full-access"] : ["--permission-mode", "default"];
  const project = () => hostProject(host, { files, permissions: { allow: ["Bash(node --test:*)", "Bash(echo:*)"] } });

  test("folded output reaches the model, and the rest can be read without a prompt", async () => {
    const p = await project();
    const savedAt = (text) => /full output: (.+)\]/.exec(text)?.[1];
    const { results } = await p.run(({ turn, messages }) => {
      const saved = savedAt(messages.find(({ role }) => role === "tool")?.text ?? "");
      const recall = host === "codex" ? p.shell(`cat '${saved}'`) : { name: "Read", arguments: { file_path: saved } };
      const call = [...["small", "large", "failing"].map((name) => p.shell(`node --test ${name}.test.js`)), recall][
        turn
      ];
      return call ? { calls: [call] } : { text: "done" };
    }, args);

    expect(results[0]).toContain("pass 40");
    expect(results[0]).not.toContain("passing case 17");
    expect(results[1]).toContain("pass 900");
    expect(results[1].length).toBeLessThan(2000);
    expect(readFileSync(savedAt(results[1]), "utf8")).toContain("passing case 899");
    expect(results[2]).toMatch(/code:? 1\b/i);
    expect(results[2]).toContain("the broken one");
    expect(results[2]).not.toContain("passing case 17");
    expect(results[3]).toContain("passing case 17");
  });

  test("tool hooks need no process of their own, except in codebuddy", async () => {
    const p = await project();
    writeFiles(p.home, { ".local/state/devflow/runtime/dist/devflow-hook.cjs": "" });
    const { requests, results } = await p.run([[p.shell("node --test small.test.js")]], args);
    expect(requests[0].raw).not.toContain("Writing a token costs");
    expect(results[0].includes("[folded")).toBe(host !== "codebuddy");
  });

  test("the host compacts early, to our handoff, and the program's part comes back", async () => {
    const p = await project();
    const steps = [
      { calls: [p.shell("node --test failing.test.js")], usage: contextOf(100_000) },
      { calls: [p.shell("echo still-short")], usage: contextOf(115_000) },
      // In claude-code, so short a conversation is held until it nears the window.
      { calls: [p.shell("echo now-long")], usage: contextOf(host === "claude-code" ? 161_000 : 123_000) },
    ];
    const { requests } = await p.run(
      ({ raw }) =>
        raw.includes(STEERING)
          ? { text: "<summary>Next step: polish the widget.</summary>" }
          : (steps.shift() ?? { text: "done" }),
      args,
      "Rename the 小部件, but never touch b.txt",
    );
    // CodeBuddy sends one more request before it acts on the size.
    expect(requests.findIndex(({ raw }) => raw.includes(STEERING))).toBe(host === "codebuddy" ? 4 : 3);
    const after = requests.at(-1).raw;
    expect(after).not.toContain("still-short");
    for (const kept of [
      "polish the widget",
      "Rename the 小部件, but never touch b.txt",
      "exit 1: node --test failing.test.js",
      "## main",
      "Writing a token costs",
    ]) {
      expect(after).toContain(kept);
    }
  });

  test("/handoff asks for a handoff and /devflow for a run, and neither costs a token until it is used", async () => {
    const sign = host === "codex" ? "$" : "/";
    const handoff = await (await project()).run([], args, `${sign}handoff`);
    expect(handoff.requests[0].raw).toContain(STEERING);
    expect(handoff.requests[0].raw).not.toContain("reviewed, tested branch");
    // In a new home: on a second headless start, CodeBuddy may pass a project's command on unexpanded.
    const run = await (await project()).run([], args, `${sign}devflow add a 详细 flag`);
    const prompt = run.requests.flatMap(({ messages }) => messages.map(({ text }) => text)).join("\n");
    expect(prompt).toContain(`run --executor ${host} --json`);
    expect(prompt).toContain("add a 详细 flag");
  });
});

test.skipIf(!canIsolate())("in codex's code mode, a script gets native output and can call read", async () => {
  const p = await hostProject("codex", { files });
  const { requests, results } = await p.run(
    [
      [inScript("exec_command", { cmd: "node --test small.test.js" })],
      [inScript("mcp__devflow__read", { targets: ["b.txt"] })],
    ],
    [...CODE_MODE, "-s", "danger-full-access"],
  );
  expect(requests[0].raw).toContain("mcp__devflow__read");
  expect(results).toEqual([expect.stringContaining("passing case 17"), expect.stringContaining("beta")]);
});

test.skipIf(!canIsolate()).each([
  ["claude-code", { mod: false }, []],
  ["claude-code", { mod: false, scope: "project" }, []],
  ["codebuddy", {}, []],
  ["codebuddy", { scope: "project" }, []],
  ["codex", {}, ["-m", "gpt-6.3-astra"]],
  ["codex", {}, CODE_MODE],
  ["codex", { scope: "project" }, CODE_MODE],
  ["codex", { homeFiles: { ".codex/config.toml": 'model = "gpt-5.5"' } }, []],
])("on the wire, the first request of %s is no longer than before the install: %j %j", async (host, options, args) => {
  const p = await hostProject(host, options);
  const firstRequest = async () => (await p.run([], args)).requests[0].raw;
  const installed = await firstRequest();
  await devflow(["uninstall"], { cwd: p.dir, env: { HOME: p.home } });
  // Random ids are no part of the prompt.
  const [size, plain] = [installed, await firstRequest()].map((raw) =>
    countTokens(raw.replaceAll(/"id":"[^"]*",|[\da-f-]{36}/g, "")),
  );
  console.log(`First request of ${host}: ${size} tokens, and ${plain} plain.`);
  expect(installed).toContain("Writing a token costs");
  expect(size).toBeLessThan(plain);
});

test.skipIf(!canIsolate())(
  "the command that /devflow spells out starts a run from claude-code, with the requirement as data",
  async () => {
    const files = { "devflow.config.json": "{}" };
    const p = await hostProject("claude-code", { files, permissions: { allow: ["Bash"] } });
    const requirement = "Print $(touch hacked) and `id` as 'text'";
    const { requests, results } = await p.run(
      ({ messages, turn, tools }) => {
        const command = /```sh\n([^`]+)```/.exec(messages.map(({ text }) => text).join("\n"))?.[1];
        if (!command || !tools.includes("Bash")) return { text: "This stage is not scripted." };
        const line = command.replace("\n...\n", () => `\n${requirement}\n`).replace(" run ", " run --no-sandbox ");
        return turn === 0 ? { calls: [p.shell(line)] } : { text: "done" };
      },
      ["--permission-mode", "default"],
      "/devflow print it",
    );
    const stage = requests.find(({ tools }) => !tools.includes("Bash"));
    expect(stage?.raw, results[0]).toContain(requirement);
    expect(results[0]).toMatch(/"status":"(paused|failed)"/);
  },
);
