// What a run's installed packages and a chat's checkpoints cost. Give it a checkout that has a node_modules.
import { randomUUID } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import {
  createClone,
  git,
  openCheckpoints,
  releaseInstalled,
  removeTree,
  reuseInstalled,
  sizeOnDisk,
} from "@devflow/workspace";
import { printTable } from "../measure.js";
import type { Suite } from "../suite.js";

const ROUNDS = 3;

/** Seconds on the clock and of this process's CPU. */
async function timed(work: () => Promise<unknown>): Promise<[number, number]> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return [(performance.now() - start) / 1000, (user + system) / 1e6];
}

export const run: Suite = async ({ paths }) => {
  const source = paths[0] ?? path.resolve(import.meta.dirname, "../../..");
  const scratch = mkdtempSync(path.join(tmpdir(), "devflow-bench-"));
  const before = process.env.DEVFLOW_HOME;
  process.env.DEVFLOW_HOME = scratch;
  try {
    const rows: (string | number)[][] = [];
    for (let round = 1; round <= ROUNDS + 1; round++) {
      const dir = path.join(scratch, "clones", String(round));
      await createClone(source, dir, await git(source, ["rev-parse", "HEAD"]));
      const times = await timed(() => reuseInstalled(source, dir));
      const [release] = await timed(() => releaseInstalled(source, dir));
      rows.push([round === 1 ? "1, a whole copy" : round, ...times, release, (await sizeOnDisk(scratch)) / 1e6]);
    }
    printTable(["Failed run", "Packages, s", "CPU, s", "Giving back, s", "State folder after, MB"], rows);

    const checkpoints = openCheckpoints({ dir: source, id: randomUUID(), transact: async () => {} });
    const steps: (string | number)[][] = [];
    for (let round = 1; round <= ROUNDS + 1; round++) {
      const [seconds] = await timed(() => checkpoints.step(() => {}));
      steps.push([round, seconds * 1000, (await sizeOnDisk(path.join(scratch, "checkpoints"))) / 1e6]);
    }
    printTable(["Chat command", "Both checkpoints, ms", "Stored, MB"], steps);
  } finally {
    if (before === undefined) delete process.env.DEVFLOW_HOME;
    else process.env.DEVFLOW_HOME = before;
    await removeTree(scratch);
  }
};
