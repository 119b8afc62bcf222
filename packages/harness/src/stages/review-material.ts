import { callersOfChanged } from "@devflow/code-map";
import { estimateTokens } from "@devflow/core/tokens";
import { renderList } from "@devflow/handoff";
import { changesBetween, describeChange, diffBetween } from "@devflow/workspace";
import parseDiff from "parse-diff";
import { baseCommit, lastCommit, planOf } from "../state/history.js";
import { joinSections } from "../state/sections.js";
import type { State } from "../state/types.js";
import { withClearText } from "../tools/clear-diff.js";
import { withoutNewTests } from "./old-test-diff.js";
import { compareWithPlan } from "./plan-boundary.js";
import type { Stage } from "./stage.js";

const DIFF_TOKENS = 14_000;
const CALLER_TOKENS = 500;
const LOCK_FILES = ["*.lock", "*-lock.json", "*-lock.yaml", "*go.sum"].map((pattern) => `:(exclude)${pattern}`);

const pathspecs = (only: string[] = []): string[] => ["--", ...only.map((file) => `:(literal)${file}`), ...LOCK_FILES];

/** Each file is named once. */
export const withoutHeaders = (diff: string): string =>
  diff.replaceAll(/^diff --git .*\n(?:new file mode 100644\n)?index .*\n--- .*\n(?=\+\+\+ )/gm, "");

/** The diff since a commit, or of `only` some files, in the message if it fits and by address if not. */
export async function diffSection(
  { artifacts, code, dir, state }: Stage,
  from: string,
  { only, isForOldTests }: { only?: string[] | undefined; isForOldTests?: boolean } = {},
): Promise<string> {
  const to = lastCommit(state);
  const stored = await diffBetween(dir, from, to, "--irreversible-delete", ...pathspecs(only));
  // A model wrote a run's change. What the user has encrypted is not sent unasked.
  const whole = state.input.reviewBase ? stored : await withClearText(dir, stored, artifacts.redact);
  const diff = withoutHeaders(isForOldTests ? await withoutNewTests(code.map, whole) : whole);
  const fits = estimateTokens(diff) <= DIFF_TOKENS;
  const unshown = (await changesBetween(dir, from, to)).filter(({ file }) => !fits || !diff.includes(file));
  const files = renderList(fits ? "Also changed" : "Files", unshown.map(describeChange));
  if (fits) return joinSections([diff, files]);
  const { name } = await artifacts.add("diff", diff);
  return `${files}\n${await artifacts.recall(name, { maxTokens: DIFF_TOKENS })}\nThe whole diff is artifact ${name}.`;
}

/** Code that the diff does not show but may have broken. */
export async function unchangedCallers({ code, dir, state }: Stage, from: string, only?: string[]): Promise<string> {
  const files = parseDiff(await diffBetween(dir, from, lastCommit(state), "--unified=0", ...pathspecs(only)));
  const changes = files.flatMap(({ to, deleted, chunks }) =>
    to && !deleted
      ? [
          {
            file: to,
            ranges: chunks.map(({ newStart, newLines }): [number, number] => [
              newStart,
              newStart + Math.max(0, newLines - 1),
            ]),
          },
        ]
      : [],
  );
  const text = await callersOfChanged(code.map, changes, CALLER_TOKENS);
  return text && `Unchanged callers of changed symbols:\n${text}`;
}

export async function departuresFromPlan(
  { dir, config }: Pick<Stage, "dir" | "config">,
  state: State,
): Promise<string> {
  const changed = (await changesBetween(dir, baseCommit(state), lastCommit(state))).map(({ file }) => file);
  const { outside, unchanged } = compareWithPlan(planOf(state), changed, config);
  return joinSections([
    renderList("Changed outside the plan", outside),
    renderList("Planned but unchanged", unchanged),
  ]);
}
