import { gitPaths } from "./git.js";
import { exactPattern, exclude } from "./tree.js";

const NEW_EXECUTABLE = /^:000000 100755 /;
const BINARY = "-\t-\t";

/** Keeps off the branch the compiled programs made since `start`, as `go build` leaves one. Returns their names. */
export async function ignoreNewPrograms(dir: string, start: string, now: string): Promise<string[]> {
  const compare = (format: string): Promise<string[]> => gitPaths(dir, ["diff-tree", "-r", format, start, now]);
  // Each name follows its modes.
  const executables = (await compare("--raw")).filter(
    (_, at, rows) => at % 2 === 1 && NEW_EXECUTABLE.test(rows[at - 1] ?? ""),
  );
  if (executables.length === 0) return [];
  const counted = new Set(await compare("--numstat"));
  const programs = executables.filter((file) => counted.has(BINARY + file));
  await exclude(dir, programs.map(exactPattern));
  return programs;
}
