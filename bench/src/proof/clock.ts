import { readdirSync, readFileSync } from "node:fs";
import type { Shell } from "@devflow/workspace";

export interface Cost {
  wall: number;
  /** Of this process and all that it has started. Linux only. */
  cpu: number;
}

let stoppedCpu = 0;

/** A process's parent, and the CPU time of it and of those that it has waited for. */
function statusOf(id: string): { id: string; parent?: string; cpu: number } {
  try {
    const fields = readFileSync(`/proc/${id}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
    return { id, parent: fields[1], cpu: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0) };
  } catch {
    return { id, cpu: 0 };
  }
}

/** Nobody waits for the processes of a command that is stopped early, so their time is read just before. */
export function countingStopped(spawn: Shell["spawn"]): Shell["spawn"] {
  const count = (): void => {
    const all = process.platform === "linux" ? readdirSync("/proc").filter(Number).map(statusOf) : [];
    const below = (id: string): number =>
      all.filter(({ parent }) => parent === id).reduce((sum, child) => sum + child.cpu + below(child.id), 0);
    // The launchers themselves are waited for. Beside them stands only the compiler of this benchmark.
    for (const launcher of all.filter(({ parent }) => parent === String(process.pid))) stoppedCpu += below(launcher.id);
  };
  return (command, request) => {
    request.signal?.addEventListener("abort", count);
    return spawn(command, request).finally(() => request.signal?.removeEventListener("abort", count));
  };
}

export async function timed<T>(work: () => Promise<T>): Promise<[T, Cost]> {
  const clock = (): Cost => ({ wall: performance.now(), cpu: statusOf("self").cpu + stoppedCpu });
  const start = clock();
  const value = await work();
  const end = clock();
  return [value, { wall: end.wall - start.wall, cpu: end.cpu - start.cpu }];
}
