import { fileURLToPath } from "node:url";
import { devflow } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchRepo } from "@devflow/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";

test("a run leaves a changelog fragment on its branch", async () => {
  const server = await startModelServer(({ system }) => ({
    calls: system.includes("Code Reviewer")
      ? [{ name: "handoff", arguments: { outcome: "approved", summary: "Fine." } }]
      : [
          { name: "write_file", arguments: { file_path: "hello.txt", content: "hello\n" } },
          { name: "handoff", arguments: { outcome: "done", summary: "Greets the reader." } },
        ],
  }));
  onTestFinished(() => server.close());
  const plugins = [fileURLToPath(new URL("../dist/changelog.js", import.meta.url))];
  const cwd = scratchRepo({ "devflow.config.json": JSON.stringify({ plugins, workflow: "with-changelog" }) });
  await devflow(["trust"], { cwd });
  const model = ["--model", "openai-compatible/test", "--base-url", server.url];
  const { branch } = JSON.parse((await devflow(["run", "Greet", ...model, "--no-sandbox", "--json"], { cwd })).stdout);
  expect(git(cwd, "grep", "", branch, "--", "changes")).toMatch(/:changes\/\d+\.md:Greets the reader\.$/);
});
