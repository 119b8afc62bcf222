import { readField } from "@devflow/handoff";
import {
  changesWithMoves,
  describeChange,
  describeCounts,
  describeLeftOff,
  replacedVersions,
} from "@devflow/workspace";
import { departuresFromPlan } from "../stages/review-material.js";
import type { Run } from "../stages/stage.js";
import { accountOf } from "../state/account.js";
import { answerField, evidenceField, renderFinding } from "../state/fields.js";
import { findingsOf } from "../state/findings.js";
import {
  baseCommit,
  criteriaOf,
  lastChecks,
  lastLeftOff,
  lastReview,
  latestField,
  outcomeIs,
} from "../state/history.js";
import { escapeMarkup } from "../state/markdown.js";
import { NOTES_TITLE, readNotes } from "../state/notes.js";
import { describeProof, proofOf } from "../state/proof.js";
import { joinSections } from "../state/sections.js";
import { costsOfRungs } from "../state/spending.js";
import { titleOf } from "../state/title.js";
import type { State } from "../state/types.js";
import { ownWords } from "../state/user-text.js";
import { describeReplaced } from "./shared-folder.js";

const bullets = (items: string[]): string =>
  items.map((item) => `- ${escapeMarkup(item).replaceAll("\n", "\n  ")}`).join("\n");
const section = (title: string, body: string | undefined): string | undefined => body && `## ${title}\n\n${body}`;

const SHOWN_TESTS = 10;

function listed(label: string, names: string[] = []): string[] {
  const rest = names.length - SHOWN_TESTS;
  return [...names.slice(0, SHOWN_TESTS), ...(rest > 0 ? [`${rest} more`] : [])].map((name) => `${label}: ${name}`);
}

/** Exit codes and counts only: whether the change passes is for the proof to say. */
export function verification(state: State): string[] {
  const checks = lastChecks(state);
  if (!checks) return ["No check has run on the change."];
  const { run, counts, proof } = checks;
  return [
    ...run.results.map(({ command, exitCode }) => `\`${command}\`: exit code ${exitCode}`),
    ...(counts ? [describeCounts(counts)] : []),
    ...listed("Fails without the source change", proof?.provingTests),
    ...listed("No test notices if this is undone", proof?.unnoticed),
    ...(proof?.untried ? [`Hunks not undone, for lack of time: ${proof.untried}`] : []),
    ...listed("New failure", checks.regressions),
    ...listed("Flaky", checks.flaky),
    ...listed("Failed before the change too", checks.known),
    ...listed(
      "Old test changed",
      proof?.changedTests.map(({ file, name, why }) => `${file} > ${name}: ${why}`),
    ),
    ...listed("Check changed", checks.changedChecks),
  ];
}

export function criteria(state: State): string[] {
  const evidence = latestField(state, evidenceField) ?? [];
  const wanted = criteriaOf(state);
  return wanted.length > 0
    ? wanted.map((criterion, index) => `${criterion}\nEvidence: ${evidence[index] ?? "none"}`)
    : evidence;
}

function review(state: State): string[] {
  return [
    lastReview(state)?.handoff?.summary ?? "No separate review took place.",
    ...findingsOf(state).map(
      (finding) => `${finding.resolved ? "Sent back and resolved. " : ""}${renderFinding(finding)}`,
    ),
  ];
}

/** The Leader's summary, written by program. It serves as a pull request's text. */
export async function writeSummary(place: Pick<Run, "dir" | "config" | "folders">, state: State): Promise<string> {
  const { input, history, status, reason } = state;
  const hasChange = history[0]?.facts && (input.reviewBase || status !== "answered");
  const changes = hasChange ? await changesWithMoves(place.dir, baseCommit(state), "HEAD") : [];
  const answered = history.find((record) => outcomeIs(record, "answered"))?.handoff;
  const decisions = history.filter(({ role }) => role !== "main").flatMap(({ handoff }) => handoff?.decisions ?? []);
  const title = titleOf(input.requirement);
  const asked = ownWords(input).trim();
  const proof = proofOf(state);
  const text = joinSections([
    `# ${escapeMarkup(title)}`,
    proof && escapeMarkup(describeProof(proof)),
    status === "failed" && !input.reviewBase && `**The run failed.**\n${escapeMarkup(reason ?? "")}`,
    // Others' text is not repeated under the user's name, where its "fixes #1" would count.
    ![title, ""].includes(asked) && section("Requirement", escapeMarkup(asked).replaceAll(/^/gm, "> ")),
    section(NOTES_TITLE, bullets(readNotes(place.folders.dir))),
    answered && escapeMarkup(readField(answered, answerField) ?? answered.summary),
    section("Change", joinSections([...accountOf(state).map(escapeMarkup), bullets(changes.map(describeChange))])),
    status !== "answered" &&
      section(
        input.inPlace ? "In the folder, but not in the diff" : "Left off the branch",
        bullets(lastLeftOff(state).map(describeLeftOff)),
      ),
    section("Replaced versions", bullets(replacedVersions(place.folders.id).map(describeReplaced))),
    section("Decisions", bullets([...new Set(decisions)])),
    ...(changes.length === 0
      ? []
      : [
          section("Acceptance criteria", bullets(criteria(state))),
          !input.reviewBase && section("Checks", bullets(verification(state))),
          section(
            "Review",
            joinSections([bullets(review(state)), escapeMarkup(await departuresFromPlan(place, state))]),
          ),
        ]),
    section("Cost of each rung", bullets(costsOfRungs(place.folders.dir, state))),
    input.dirty === "left-out" && "Uncommitted changes in the checkout were not part of this run.",
  ]);
  return `${text}\n`;
}
