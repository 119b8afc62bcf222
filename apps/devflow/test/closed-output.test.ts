import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { scratchRepo } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { expect, test } from "vitest";

test.each([
  ["--help", 0],
  ["schema", 0],
  ["map search a --json", 0],
  ["exec --json false", 1],
])("%s keeps quiet and keeps its exit code when nobody reads its output", async (words, exitCode) => {
  const cwd = scratchRepo({ "a.txt": "a\n" });
  const child = execa(process.execPath, [DEVFLOW_BIN, ...words.split(" ")], { cwd, reject: false, stdin: "ignore" });
  child.stdout.destroy();
  expect(await child).toMatchObject({ stderr: "", exitCode });
});
