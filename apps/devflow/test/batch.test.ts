import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";

test("a killed batch goes on with the same command, and pays for no finished request twice", async () => {
  const cwd = scratchRepo({ "a.md": "a\n", "devflow.config.json": '{"checks": ["true"]}' });
  const file = path.join(scratchDir({ "t.yaml": "- requirement: Write one\n- requirement: Write two\n" }), "t.yaml");
  const asked = [];
  const server = await startModelServer(async ({ messages, turn }) => {
    const [, name] = /Write (\w+)/.exec(messages.map(({ text }) => text).join());
    if (asked.push(`${name} ${turn}`) === 4) {
      first.kill("SIGKILL");
      await first;
    }
    const write = { name: "write_file", arguments: { file_path: `${name}.md`, content: name } };
    return { calls: [turn === 0 ? write : { name: "handoff", arguments: { outcome: "done", summary: "Done." } }] };
  });
  onTestFinished(() => server.close());
  const model = ["--model", "openai-compatible/m", "--base-url", `${server.url}/v1`, "--no-sandbox"];
  const first = devflow(["batch", file, "-j", "1", "--yes", "--trust", ...model], { cwd });
  await first;

  const { stdout, stderr, exitCode } = await devflow(["batch", file], { cwd });
  expect(stderr).toContain("going on, with 1/2 done");
  expect(asked).toEqual(["one 0", "one 1", "two 0", "two 1", "two 1"]);
  const [, branch] = /2 +Write two +completed +(devflow\/\S+) +\w+ +[\d,]+ tokens/.exec(stdout);
  expect([exitCode, git(cwd, "show", `${branch}:two.md`)]).toEqual([0, "two"]);
});
