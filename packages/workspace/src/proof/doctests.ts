// Python's doctests stand in source and documentation, so a change can bend one without editing a test file.
import type { ChangedFile } from "./change.js";
import { filesOf, testsOf } from "./reports.js";
import { shortened } from "./test-source.js";
import type { Baseline, ChangedTest } from "./types.js";

/** A prompt, with the lines that continue it and the output that it expects. */
const EXAMPLE = /^[ \t]*>>> .*(\r?\n(?![ \t]*(>>> |"""|'''|```|\r?$)).*)*/gm;

const examplesIn = (text: string): string[] =>
  (text.match(EXAMPLE) ?? []).map((example) => example.replaceAll(/^[ \t]+|\r/gm, ""));

/** Examples that the checks ran, and that no changed file holds any longer. */
export function editedDoctests(change: ChangedFile[], baseline: Baseline): ChangedTest[] {
  const tested = filesOf(testsOf(baseline.results).values());
  const kept = new Set(change.flatMap(({ after }) => examplesIn(after)));
  return change
    .filter(({ file, kind }) => kind !== "test" && tested.includes(file))
    .flatMap(({ file, before }) => {
      const gone = examplesIn(before).filter((example) => !kept.has(example));
      return gone.length > 0
        ? [{ file, name: "its doctests", why: "were edited or removed", was: shortened(gone) }]
        : [];
    });
}
