// What a batch adds to its runs, with a model that answers at once.
import { rmSync } from "node:fs";
import path from "node:path";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { bareEnv, type Contender, printTable, race } from "../measure.js";
import type { Suite } from "../suite.js";

const TASKS = 8;
/** For what grows with the list: each of these fails at once, as its folder is missing. */
const LONGEST_LIST = 2000;

export const run: Suite = async () => {
  const server = await startModelServer(() => ({
    calls: [
      { name: "write_file", arguments: { file_path: "b.md", content: "New\n" } },
      { name: "handoff", arguments: { outcome: "done", summary: "Done." } },
    ],
  }));
  const list = (length: number, task: object): string => JSON.stringify(Array(length).fill(task));
  const home = scratchDir({
    "tasks.json": list(TASKS, { requirement: "Add b.md" }),
    "missing.json": list(LONGEST_LIST, { requirement: "Add b.md", repo: "missing" }),
  });
  const cwd = scratchRepo({ "a.md": "Old\n", "devflow.config.json": '{"checks":["true"]}' });
  const cli = (args: string[], reject = true): Promise<unknown> =>
    execa(process.execPath, [DEVFLOW_BIN, ...args], {
      cwd,
      env: bareEnv(home),
      extendEnv: false,
      stdin: "ignore",
      reject,
    });
  const flags = ["--model", "openai-compatible/scripted", "--base-url", server.url, "--yes"];
  const batch = (file: string, concurrency: string): Contender => ({
    run: () => cli(["batch", path.join(home, file), "-j", concurrency, ...flags], file === "tasks.json"),
  });
  await cli(["trust"]);

  const times = await race(
    {
      runs: {
        async run(): Promise<void> {
          for (let left = TASKS; left > 0; left--) await cli(["run", "Add b.md", ...flags]);
        },
      },
      one: batch("tasks.json", "1"),
      four: batch("tasks.json", "4"),
      missing: batch("missing.json", "4"),
    },
    3,
  );
  await server.close();
  printTable(
    ["Scripted and sandboxed", "ms a task"],
    [
      ["`devflow run`, one after another", times.runs / TASKS],
      ["`devflow batch -j 1`", times.one / TASKS],
      ["`devflow batch -j 4`", times.four / TASKS],
      [`The batch alone: ${LONGEST_LIST} tasks that cannot start`, times.missing / LONGEST_LIST],
    ],
  );
  for (const dir of [home, cwd]) rmSync(dir, { recursive: true, force: true });
};
