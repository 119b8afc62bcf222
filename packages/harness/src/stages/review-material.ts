import { callersOfChanged } from "@devflow/code-map";
import { isTestPath } from "@devflow/core/test-files";
import { estimateTokens } from "@devflow/core/tokens";
import { plannedFiles, renderList } from "@devflow/handoff";
import { changesBetween, describeChange, diffBetween } from "@devflow/workspace";
import parseDiff from "parse-diff";
import { KNOWLEDGE_DIR } from "../knowledge/notes.js";
import { baseCommit, lastCommit, planOf } from "../state/history.js";
import { joinSections } from "../state/sections.js";
import type { State } from "../state/types.js";
import type { Stage } from "./stage.js";

const DIFF_TOKENS = 14_000;
const CALLER_TOKENS = 800;
/** More than git's three, which leave a reviewer asking for the rest of the function: that costs a round. */
const CONTEXT_LINES = 8;
const LOCK_FILES = ["*.lock", "*-lock.json", "*-lock.yaml", "*go.sum"].map((pattern) => `:(exclude)${pattern}`);

/** The diff since a commit, in the message if it fits and by address if not. */
export async function diffSection({ artifacts, dir, state }: Stage, from: string): Promise<string> {
  const to = lastCommit(state);
  const files = renderList("Files", (await changesBetween(dir, from, to)).map(describeChange));
  const diff = (await diffBetween(dir, from, to, `--unified=${CONTEXT_LINES}`, "--", ...LOCK_FILES)).replaceAll(
    /^(diff --git|index) .*\n(?=index |--- )/gm,
    "",
  );
  if (estimateTokens(diff) <= DIFF_TOKENS) return `${files}\n${diff}`;
  const { name } = await artifacts.add("diff", diff);
  return `${files}\n${await artifacts.recall(name, { maxTokens: DIFF_TOKENS })}\nThe whole diff is artifact ${name}.`;
}

/** Code that the diff does not show but may have broken. */
export async function unchangedCallers({ code, dir, state }: Stage, from: string): Promise<string> {
  const files = parseDiff(await diffBetween(dir, from, lastCommit(state), "--unified=0"));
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

/** What the engine noticed by comparing the whole change with the plan and the old tests. */
export async function observations({ dir, config }: Pick<Stage, "dir" | "config">, state: State): Promise<string> {
  const [from, to] = [baseCommit(state), lastCommit(state)];
  const planned = plannedFiles(planOf(state)?.tasks ?? []);
  const changed = (await changesBetween(dir, from, to)).map(({ file }) => file);
  const covers = (entry: string, file: string): boolean =>
    file === entry || file.startsWith(`${entry.replace(/\/$/, "")}/`);
  const isExpected = (file: string): boolean =>
    [KNOWLEDGE_DIR, ...planned].some((entry) => covers(entry, file)) || isTestPath(file, config);
  return joinSections([
    planned.length > 0 &&
      renderList(
        "Changed outside the plan",
        changed.filter((file) => !isExpected(file)),
      ),
    renderList(
      "Planned but unchanged",
      planned.filter((entry) => !changed.some((file) => covers(entry, file))),
    ),
  ]);
}
