import { stripVTControlCharacters } from "node:util";
import { clipToTokens } from "@devflow/core/tokens";
import type { CheckResult } from "../checks/run-check.js";
import type { SourceLine } from "../runners/report.js";
import { compare, type Failure, isLoadFailure } from "./compare.js";
import { excerptOf } from "./excerpt.js";
import { type Judged, labelOf } from "./judge.js";
import { countsOf } from "./reports.js";
import type { CheckContext, TestCounts, Verdict } from "./types.js";

const SHOWN_NAMES = 5;
const SHOWN_FAILURES = 8;
const SHOWN_PLACES = 4;
const LONGEST_QUOTE = 200;
const NAME_TOKENS = 50;
const MESSAGE_TOKENS = 150;
const OUTPUT_TOKENS = 1000;
const SHOWN_TESTS = 20;

export function some(names: string[], most = SHOWN_NAMES): string {
  const unique = [...new Set(names)];
  const shown = unique.slice(0, most).map((name) => clipToTokens(name, NAME_TOKENS));
  return [...shown, ...(unique.length > most ? [`${unique.length - most} more`] : [])].join("; ");
}

export function describeCounts({ passed, failed, skipped }: TestCounts): string {
  const rest = [failed > 0 && `${failed} failed`, skipped > 0 && `${skipped} skipped`].filter(Boolean);
  return [`${passed} test${passed === 1 ? "" : "s"} passed`, ...rest].join(", ");
}

/** A sentence for each task whose tests were run by the language's own runner. */
export const describeStandIns = (results: CheckResult[]): string[] =>
  results
    .filter(({ standsIn }) => standsIn)
    .map(
      ({ command, stepOf }) => `\`${stepOf}\` already failed before any test ran, so \`${command}\` runs the tests.`,
    );

function namesByReason(pairs: [name: string, reason: string][]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [name, reason] of pairs) if (groups.get(reason)?.push(name) === undefined) groups.set(reason, [name]);
  return groups;
}

type Quoting = Pick<CheckContext, "code" | "artifacts">;

const nameOf = ({ file, line }: SourceLine): string => `${file}:${line}`;

/** Lines are quoted as the read tool shows them, so that an edit can name them. None in `quoted` is quoted again. */
function describePlaces(failures: Failure[], quoted: Set<string>, quoting?: Quoting): string[] {
  const named = failures.flatMap(({ places = [] }) => places).map((at) => [nameOf(at), at] as const);
  return [...new Map(named)].slice(0, SHOWN_PLACES).flatMap(([name, { file, line }]) => {
    const text = quoted.has(name) ? undefined : quoting?.code?.linesOf?.(file)?.[line - 1];
    quoted.add(name);
    return quoting && text && text.length <= LONGEST_QUOTE
      ? [name, `${line} | ${quoting.artifacts.redact(text)}`]
      : name;
  });
}

/** One compile error is reported by each check that compiles, and for each test file. Its shortest telling stays. */
function withoutEchoes(failures: Failure[]): Failure[] {
  const errors = failures.filter(isLoadFailure).sort((a, b) => (a.message?.length ?? 0) - (b.message?.length ?? 0));
  const told = new Map<string, string[]>();
  const echoes = new Set<Failure>();
  for (const error of errors) {
    const { message, places: [place] = [] } = error;
    if (!message || !place) continue;
    const earlier = told.get(nameOf(place)) ?? [];
    if (earlier.some((text) => message.includes(text))) echoes.add(error);
    else told.set(nameOf(place), [...earlier, message]);
  }
  return failures.filter((failure) => !echoes.has(failure));
}

/** Each failure once, with where it happened. Failures with the same assertion share it. */
export function describeFailures(all: Failure[], quoting?: Quoting): string {
  const failures = withoutEchoes(all);
  const groups = [...namesByReason(failures.map(({ id, message = "" }) => [id, message]))];
  const quoted = new Set<string>();
  const shown = groups.slice(0, SHOWN_FAILURES).map(([message, ids]) => {
    const assertion = excerptOf(message, MESSAGE_TOKENS);
    const places = describePlaces(
      failures.filter((failure) => (failure.message ?? "") === message),
      quoted,
      quoting,
    );
    return [`FAIL ${some(ids)}`, assertion, ...places].filter(Boolean).join("\n");
  });
  const rest = groups.slice(SHOWN_FAILURES).flatMap(([, ids]) => ids);
  return [...shown, ...(rest.length > 0 ? [`Also: ${some(rest)}`] : [])].join("\n");
}

const isExplained = ({ fresh }: Judged): boolean => fresh.every(({ message }) => message);

async function describeCheck(check: Judged, told: Set<Failure>, context: CheckContext): Promise<string> {
  const { fold } = context;
  const { command, exitCode, artifact } = check.result;
  const how = check.originalOf ? ", as it was defined before your change (that definition still counts)," : "";
  const heading = `\`${labelOf(check)}\`${how} has new failures (output: ${artifact}):`;
  if (isExplained(check)) {
    const own = check.fresh.filter((failure) => told.has(failure));
    return own.length > 0
      ? `${heading}\n${describeFailures(own, context)}`
      : `\`${labelOf(check)}\` fails for the same reason.`;
  }
  const output = fold
    ? await fold({ command, exitCode, output: stripVTControlCharacters(check.output) })
    : clipToTokens(check.lines.join("\n"), OUTPUT_TOKENS);
  // Beside old failures, the output alone does not say which are new.
  const names = check.known.length > 0 ? ` ${some(check.fresh.map(({ id }) => id))}` : "";
  return `${heading}${names}\n${output.trim()}`;
}

/** For a model: one line when all is well, and an assertion only for what newly fails. */
export async function describeVerdict(
  { status, counts, run, flaky, known, changedChecks }: Omit<Verdict, "text">,
  judged: Judged[],
  doubts: string[],
  context: CheckContext,
): Promise<string> {
  const lines: string[] = [];
  const told = new Set(withoutEchoes(judged.filter(isExplained).flatMap(({ fresh }) => fresh)));
  for (const check of judged) if (check.fresh.length > 0) lines.push(await describeCheck(check, told, context));
  const tests = counts ? `${describeCounts(counts)}.` : "";
  if (status === "failed") lines.push(tests);
  else if (status === "unverified") lines.push(`Unverified: ${some(doubts)}. ${tests}`);
  else lines.push(`No new failures in ${some(judged.map(labelOf))}. ${tests}`);
  lines.push(...describeStandIns(run.results));
  if (known.length > 0) lines.push(`Already failing: ${some(known, 1)}`);
  const notes: [string, string[]][] = [
    ["Flaky (passed when run again)", flaky],
    ["The change edits its own checks", changedChecks],
    ["The checks rewrote these, and they were put back", run.rewritten],
  ];
  for (const [title, names] of notes) if (names.length > 0) lines.push(`${title}: ${some(names)}`);
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

/** The checks that can run, and what they showed before any change. */
export function describeBaseline(all: CheckResult[]): string {
  const results = all.filter(({ unusable }) => !unusable);
  const checks = results.flatMap(({ command, stepOf }) => (stepOf ? [] : command));
  const counts = countsOf(results);
  const replaced = results.flatMap(({ standsIn, stepOf }) => (standsIn ? [stepOf] : []));
  const failures = results.flatMap((result) =>
    replaced.includes(result.command) ? [] : compare(result, [], []).fresh,
  );
  const state = counts ? describeCounts(counts) : failures.length > 0 ? "they fail" : "they pass";
  const lines = [`Checks: ${checks.join("; ")}`, ...describeStandIns(results), `Before any change, ${state}.`];
  return [...lines, describeFailures(failures)].join("\n").trim();
}

/** Whether only a reader can tell a wanted change of the tests or checks from a cover-up. */
export const needsReview = (verdict: Verdict | undefined): boolean =>
  Boolean(verdict?.changedChecks.length || verdict?.proof?.changedTests.length);

/** What a reader must judge, and where the tests give no help. A test is quoted unless the `diff` shows its edit. */
export function describeForReview(verdict: Verdict | undefined, diff = ""): string {
  const { changedTests = [], unnoticed = [] } = verdict?.proof ?? {};
  const reasons = changedTests.map(({ file, name, why, was }, index): [string, string] => {
    const needsSource = index < SHOWN_TESTS && !diff.includes(`+++ b/${file}\n`);
    return [`${file} > ${name}`, needsSource && was ? `${why}\nIt was:\n${was}` : why];
  });
  const tests = [...namesByReason(reasons)].map(([why, names]) => `- ${some(names, names.length)}: ${why}`);
  const sections: [string, string[]][] = [
    ["Old tests that the change edited or removed. Does the requirement call for each?", tests],
    ["Changes to the checks themselves:", verdict?.changedChecks.map((note) => `- ${note}`) ?? []],
    ["No test notices if these are undone:", unnoticed.length > 0 ? [unnoticed.join(", ")] : []],
  ];
  return sections.flatMap(([title, lines]) => (lines.length > 0 ? [[title, ...lines].join("\n")] : [])).join("\n\n");
}
