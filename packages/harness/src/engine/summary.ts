import { readField } from "@devflow/handoff";
import { changesBetween, describeChange, describeLeftOff } from "@devflow/workspace";
import { observations } from "../stages/review-material.js";
import type { Run } from "../stages/stage.js";
import { answerField, evidenceField, findingsField, renderFinding } from "../state/fields.js";
import {
  baseCommit,
  criteriaOf,
  lastChecks,
  lastLeftOff,
  lastReview,
  latestField,
  openFindings,
  outcomeIs,
} from "../state/history.js";
import { escapeMarkup } from "../state/markdown.js";
import { joinSections } from "../state/sections.js";
import { titleOf } from "../state/title.js";
import type { State } from "../state/types.js";

const bullets = (items: string[]): string =>
  items.map((item) => `- ${escapeMarkup(item).replaceAll("\n", "\n  ")}`).join("\n");
const section = (title: string, body: string | undefined): string | undefined => body && `## ${title}\n\n${body}`;

function verification(state: State): string[] {
  const checks = lastChecks(state);
  if (!checks) return ["The change is unverified: no check has run on it."];
  const results = checks.run.results.map(
    ({ command, exitCode }) => `\`${command}\`: ${exitCode === 0 ? "passed" : `exit code ${exitCode}`}`,
  );
  return [
    ...(checks.status === "unverified"
      ? [
          `The change is unverified${checks.doubts?.length ? `. ${checks.doubts.join(" ")}` : ": the project has no check that could have shown a new failure."}`,
        ]
      : []),
    ...results,
    ...checks.regressions.map((name) => `New failure: ${name}`),
    ...checks.flaky.map((name) => `Flaky: ${name}`),
    ...checks.known.map((name) => `Failed before the change too: ${name}`),
  ];
}

function criteria(state: State): string[] {
  const evidence = latestField(state, evidenceField) ?? [];
  const listed = criteriaOf(state);
  return listed.length > 0
    ? listed.map((criterion, index) => `${criterion}\nEvidence: ${evidence[index] ?? "none"}`)
    : evidence;
}

function review(state: State): string[] {
  const sentBack = state.history.filter((record) => outcomeIs(record, "defects"));
  const open = openFindings(state);
  const advice = state.history.flatMap((record) =>
    outcomeIs(record, "defects") ? [] : (readField(record.handoff, findingsField) ?? []),
  );
  const fixed = sentBack
    .slice(0, open.length > 0 ? -1 : undefined)
    .flatMap(({ handoff }) => readField(handoff, findingsField) ?? []);
  return [
    lastReview(state)?.handoff?.summary ?? "No separate review took place.",
    ...fixed.map((finding) =>
      finding.blocking ? `Sent back and resolved. ${renderFinding(finding)}` : renderFinding(finding),
    ),
    ...[...open, ...advice].map(renderFinding),
  ];
}

/** The Leader's summary, written by program. It serves as a pull request's text. */
export async function writeSummary(place: Pick<Run, "dir" | "config">, state: State): Promise<string> {
  const { input, history, status, reason } = state;
  const hasChange = history[0]?.facts && (input.reviewBase || status !== "answered");
  const changes = hasChange ? await changesBetween(place.dir, baseCommit(state), "HEAD") : [];
  const work = history.filter(
    (record) => ["solo", "developer"].includes(record.role) && outcomeIs(record, "done", "more", "grown"),
  );
  const answered = history.find((record) => outcomeIs(record, "answered"))?.handoff;
  const decisions = history.filter(({ role }) => role !== "main").flatMap(({ handoff }) => handoff?.decisions ?? []);
  const title = titleOf(input.requirement);
  const text = joinSections([
    `# ${escapeMarkup(title)}`,
    status === "failed" && !input.reviewBase && `**The run failed.**\n${escapeMarkup(reason ?? "")}`,
    title !== input.requirement.trim() &&
      section("Requirement", escapeMarkup(input.requirement.trim()).replaceAll(/^/gm, "> ")),
    answered && escapeMarkup(readField(answered, answerField) ?? answered.summary),
    section(
      "Change",
      joinSections([
        ...work.map(({ handoff }) => escapeMarkup(handoff?.summary ?? "")),
        bullets(changes.map(describeChange)),
      ]),
    ),
    status !== "answered" && section("Left off the branch", bullets(lastLeftOff(state).map(describeLeftOff))),
    section("Decisions", bullets([...new Set(decisions)])),
    ...(changes.length === 0
      ? []
      : [
          section("Acceptance criteria", bullets(criteria(state))),
          !input.reviewBase && section("Checks", bullets(verification(state))),
          section("Review", joinSections([bullets(review(state)), escapeMarkup(await observations(place, state))])),
        ]),
    input.dirty === "left-out" && "Uncommitted changes in the checkout were not part of this run.",
  ]);
  return `${text}\n`;
}
