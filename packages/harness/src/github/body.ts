// The text of a pull request: each run's summary, with the weakest proof first.
import { readText } from "@devflow/core/files";
import { clipAtWord } from "@devflow/core/words";
import { escapeMarkup, withoutMentions } from "../state/markdown.js";
import { NOTES_TITLE } from "../state/notes.js";
import { describeProof, proofOf } from "../state/proof.js";
import { joinSections } from "../state/sections.js";
import type { DeliveredRun } from "./delivered.js";

const [START, END] = ["<!-- devflow -->", "<!-- /devflow -->"];
const WEAKEST_FIRST = ["unverified", "checked", "proven"];
/** GitHub takes 65,536 characters, and people add their own. */
const MAX_LENGTH = 55_000;
/** What the user typed to steer a run was meant for the model alone. */
const NOTES = new RegExp(`^## ${NOTES_TITLE}\\n\\n(?:[- ] [^\\n]*\\n)+\\n?`, "m");

/** `runs` is oldest first. `commit` is what the pull request holds. */
export async function writeBody(runs: DeliveredRun[], commit: string): Promise<string> {
  const last = runs.at(-1);
  // A follow-up answers for the work of a failed run.
  const shown = runs.filter((run) => run === last || run.state.status === "completed");
  const proofs = shown.flatMap(({ state }) => proofOf(state) ?? []);
  const proof = WEAKEST_FIRST.map((level) => proofs.findLast((each) => each.level === level)).find(Boolean);
  const proofLine = proof && escapeMarkup(describeProof(proof));
  const summaries = await Promise.all(
    shown.map(async ({ folders }) => (await readText(folders.summary)).replace(NOTES, "")),
  );
  const parts = summaries.map((summary, at) => {
    if (shown.length === 1) return summary.replace(`${proofLine}\n\n`, "").replace(/^# .*/, "").trim();
    return (at === 0 ? summary : summary.replace(/^# /, "# Follow-up: ")).trim();
  });
  const issues = new Set(runs.flatMap(({ state }) => state.input.issue ?? []));
  const text = joinSections([
    proofLine && (shown.length > 1 ? `${proofLine} That is the weakest of ${shown.length} runs.` : proofLine),
    last && last.commit !== commit && `**The checks last ran on ${last.commit}. The branch has changed since.**`,
    ...[...issues].map((url) => `${last?.state.status === "completed" ? "Closes" : "For"} ${url}`),
    ...parts,
  ]);
  return `${START}\n${clipAtWord(withoutMentions(text), MAX_LENGTH)}\n${END}\n`;
}

/** Keeps what people wrote around DevFlow's part. */
export function updateBody(old: string, body: string): string {
  const [start, end] = [old.indexOf(START), old.lastIndexOf(END)];
  if (start < 0 || end < start) return joinSections([old.trim(), body]);
  return old.slice(0, start) + body.trimEnd() + old.slice(end + END.length);
}
