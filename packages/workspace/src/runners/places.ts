import path from "node:path";
import type { SourceLine } from "./report.js";

/** As in `a.js:3`, Python's `"a.py", line 3` and .NET's `a.cs:line 3`. */
const FILE_AND_LINE = /(?<![^\s("'[])([^\s("'[]+\.\w+)(?::|", line |:line )(\d+)/g;

/**
 * Where a failure happened: the project's innermost line in `trace`, and then the test's own if that is in another file.
 * `trace` starts with the innermost call, and its paths are from the root where they can be.
 */
export function placesInTrace(trace: string, testFile: string | undefined, files: ReadonlySet<string>): SourceLine[] {
  const folders = testFile?.split("/").slice(0, -1) ?? [];
  // A runner's paths start where it ran: in the test's folder, or in one above it.
  const starts = [0, ...folders.map((_, up) => folders.length - up)].map((depth) => folders.slice(0, depth).join("/"));
  const places = [...trace.matchAll(FILE_AND_LINE)].flatMap(([, name = "", line]) => {
    const found = path.isAbsolute(name) ? [] : starts.map((start) => path.posix.join(start, name));
    const file = found.find((each) => each === testFile) ?? found.find((each) => files.has(each));
    return file && files.has(file) ? { file, line: Number(line) } : [];
  });
  const own = places.find(({ file }) => file === testFile);
  return [...new Set([places[0], own])].flatMap((place) => place ?? []);
}
