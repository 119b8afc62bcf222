import { clipToTokens } from "@devflow/core/tokens";
import type { Finished } from "./run-check.js";
import type { Verdict } from "./verify.js";

export type Fold = (finished: { command: string; exitCode: number; output: string }) => Promise<string>;

export interface Judged extends Finished {
  regressions: string[];
  flaky: string[];
  /** The check whose definition from before the change this ran. */
  originalOf?: string;
}

const SHOWN_NAMES = 8;
const NAME_TOKENS = 50;

export const labelOf = ({ result, originalOf }: Judged): string => originalOf ?? result.stepOf ?? result.command;

function some(names: string[]): string {
  const unique = [...new Set(names)];
  const shown = unique.slice(0, SHOWN_NAMES).map((name) => clipToTokens(name, NAME_TOKENS));
  return [...shown, ...(unique.length > SHOWN_NAMES ? [`${unique.length - SHOWN_NAMES} more`] : [])].join("; ");
}

async function describeFailure(check: Judged, fold: Fold): Promise<string> {
  const { command, exitCode, artifact } = check.result;
  const how = check.originalOf ? ", as it was defined before your change (that definition still counts)," : "";
  const heading = `\`${labelOf(check)}\`${how} has new failures: ${some(check.regressions)} (output: ${artifact})`;
  return `${heading}\n${(await fold({ command, exitCode, output: check.output })).trim()}`;
}

/** The verdict for a model: one line when all is well, and output only for what newly fails. */
export async function describeVerdict(verdict: Omit<Verdict, "text">, judged: Judged[], fold: Fold): Promise<string> {
  const { status, run, flaky, known, changedChecks } = verdict;
  const lines: string[] = [];
  for (const check of judged) if (check.regressions.length > 0) lines.push(await describeFailure(check, fold));
  if (status === "passed") {
    lines.push(`${known.length > 0 ? "No new failures" : "Checks passed"}: ${some(judged.map(labelOf))}`);
  } else if (status === "unverified") {
    lines.push(
      judged.length === 0
        ? "Unverified: the project has no checks to run."
        : "Unverified: a check fails as it did before, in a way that could hide a new failure.",
    );
  }
  const notes: [string, string[]][] = [
    ["Failing before the change too", known],
    ["Flaky (passed when run again)", flaky],
    ["The change edits its own checks", changedChecks],
    ["The checks rewrote these, and they were put back", run.rewritten],
  ];
  for (const [title, names] of notes) if (names.length > 0) lines.push(`${title}: ${some(names)}`);
  return lines.join("\n");
}
