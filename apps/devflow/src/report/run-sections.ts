import { renderLocation } from "@devflow/handoff";
import type { RunDetails } from "@devflow/harness";
import { titleOf } from "@devflow/harness/runs";
import { dollars } from "../ui/format.js";
import { nextCommand, outcomeOf } from "../ui/run-text.js";
import { diffFiles } from "./diff-section.js";
import { type Html, html } from "./html.js";

const SCRIPTED =
  "This run is scripted: no model wrote its replies, and its tokens are estimated. The edits, checks and commits are real.";

const section = (title: string, body: Html | false): Html | false =>
  body && html`<section><h2>${title}</h2>${body}</section>`;

const list = (items: (Html | string)[]): Html | false =>
  items.length > 0 && html`<ul>${items.map((item) => html`<li class="lines">${item}</li>`)}</ul>`;

const hasEnded = ({ status }: RunDetails): boolean => status !== "running" && status !== "paused";

function headline(run: RunDetails): { words: string; tone: "good" | "care" | "bad" } {
  const isBlocked = run.findings.some(({ blocking, resolved }) => blocking && !resolved);
  if (run.question) return { words: "Paused, waiting for your answer", tone: "care" };
  if (run.kind === "review" && hasEnded(run) && isBlocked)
    return { words: "Reviewed, with blocking findings", tone: "bad" };
  if (run.kind === "review" && hasEnded(run) && run.status !== "failed")
    return { words: "Reviewed, with no blocking finding", tone: "good" };
  const words = outcomeOf(run).replace(/^./, (first) => first.toUpperCase());
  if (run.status === "failed") return { words, tone: "bad" };
  return { words, tone: hasEnded(run) && run.proof !== "unverified" ? "good" : "care" };
}

function outcome(run: RunDetails): Html {
  const { words, tone } = headline(run);
  const why = run.question ?? run.reason;
  // The terminal quotes a command, and a page marks it.
  const next = nextCommand(run)
    .split(/"(devflow [^"]*)"|(?<=: )(devflow .*)/)
    .map((part) => (part?.startsWith("devflow ") ? html`<code>${part}</code>` : part));
  return html`<section class="outcome ${tone}"><h2>${words}</h2>
${run.scripted && html`<p><strong>${SCRIPTED}</strong></p>`}
${run.proof !== null && html`<p><strong>Proof: ${run.proof}.</strong> ${run.proofReason}</p>`}
${why && html`<p class="lines">${why}</p>`}
<p><strong>Cost: ${dollars(run.usage.cost)}.</strong> ${next}</p></section>`;
}

function findings(run: RunDetails): Html | false {
  const rank = ({ resolved, blocking }: RunDetails["findings"][number]): number => (resolved ? 2 : blocking ? 0 : 1);
  const tags = [
    html`<span class="tag bad">Open, blocking</span>`,
    html`<span class="tag care">Open, advice</span>`,
    html`<span class="tag good">Resolved</span>`,
  ];
  const items = run.findings
    .toSorted((a, b) => rank(a) - rank(b))
    .map((finding) => html`${tags[rank(finding)]} <code>${renderLocation(finding)}</code> ${finding.problem}`);
  const wasReviewed = run.stages.some(
    ({ role, outcome }) => role === "reviewer" && ["approved", "defects"].includes(outcome ?? ""),
  );
  const none = wasReviewed ? "The review found nothing." : "No separate review has taken place.";
  return run.kind !== "answer" && (list(items) || html`<p>${none}</p>`);
}

function change(run: RunDetails): Html {
  if (run.diff === undefined) return html`<p>The diff is no longer kept.</p>`;
  const files = run.diff.trim() !== "" && diffFiles(run.diff);
  if (run.kind === "review") return files || html`<p>There was no change to review.</p>`;
  if (hasEnded(run)) return files || html`<p>Nothing changed.</p>`;
  const note = files ? "This is the work of the stages that have ended." : "No stage has handed over a change yet.";
  return html`<p>The run has not ended. ${note} An unfinished stage's edits are not shown.</p>${files}`;
}

/** All that it takes to decide on a merge, the most needed first. */
export function runSections(run: RunDetails): Html {
  const requirement = run.requirement.trim();
  const checks = run.checks.map((line) =>
    line.split(/^`(.*)`(?=: exit code)/s).map((part, at) => (at === 1 ? html`<code>${part}</code>` : part)),
  );
  const attempts = run.attempts.map(
    ({ stage, outcome, seconds, text }) =>
      html`<details><summary>${stage}: ${outcome}, ${seconds.toFixed(1)} s</summary><pre>${text}</pre></details>`,
  );
  return html`<p class="note">Run ${run.id}</p>${outcome(run)}
${requirement !== titleOf(requirement) && html`<details><summary>The whole requirement</summary><pre>${requirement}</pre></details>`}
${run.account.length > 0 && html`<p class="note">In the agent's words:</p>`}${[...new Set(run.account)].map((text) => html`<p class="lines">${text}</p>`)}
${section("Findings", findings(run))}${section("Checks", list(checks.map((parts) => html`${parts}`)))}
${section("Acceptance criteria", list(run.criteria))}${section("Left off the branch", list(run.leftOff))}
${run.kind !== "answer" && section(run.kind === "review" ? "The change under review" : "Diff", change(run))}
${section("Stages", attempts.length > 0 && html`${attempts}`)}`;
}
