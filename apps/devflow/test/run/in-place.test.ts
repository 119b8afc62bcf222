import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { ADD_SUB, edit, handoff, PROJECT, setUp, TEST_SUB, turn } from "./support.js";

test("a run in a plain folder is killed, resumed, shown and undone", async () => {
  const cwd = scratchDir(PROJECT);
  let toKill: ReturnType<typeof spawn> | undefined;
  const solo = (request) => {
    if (request.turn === 0) return turn(ADD_SUB, edit("src/add.js", "export", "// Adds.\nexport"));
    toKill?.kill("SIGKILL");
    return turn(TEST_SUB, handoff("done"));
  };
  const { spawn, cli, modelFlags } = await setUp({ solo });
  toKill = spawn(["run", "--in-place", "Add subtraction", ...modelFlags], { cwd });
  expect((await toKill).signal).toBe("SIGKILL");
  toKill = undefined;

  const resumed = await spawn(["resume"], { cwd: path.join(cwd, "src") });
  expect(resumed.stdout).toMatch(/completed, proven\.\nThe work is in this folder/);
  expect((await spawn(["diff"], { cwd })).stdout).toContain("+export const sub");
  const { run } = await cli(["undo"], { cwd });
  expect(run.restored).toEqual(["src/add.js", "src/sub.js", "test/sub.test.js"]);
  expect(readFileSync(path.join(cwd, "src/add.js"), "utf8")).toBe(PROJECT["src/add.js"]);
  expect([(await cli(["undo"], { cwd })).exitCode, existsSync(path.join(cwd, ".git"))]).toEqual([1, false]);
});
