// The text of a pull request: each run's summary, with the latest proof first.
import { readText } from "@devflow/core/files";
import { clipAtWord } from "@devflow/core/words";
import { escapeMarkup, withoutMentions } from "../state/markdown.js";
import { describeProof, proofOf } from "../state/proof.js";
import { joinSections } from "../state/sections.js";
import type { DeliveredRun } from "./delivered.js";

const [START, END] = ["<!-- devflow -->", "<!-- /devflow -->"];
/** GitHub takes 65,536 characters, and people add their own. */
const MAX_LENGTH = 55_000;

/** `runs` is oldest first. `commit` is what the pull request holds. */
export async function writeBody(runs: DeliveredRun[], commit: string): Promise<string> {
  const last = runs.at(-1);
  const proof = last && proofOf(last.state);
  const proofLine = proof && escapeMarkup(describeProof(proof));
  const summaries = await Promise.all(runs.map(({ folders }) => readText(folders.summary)));
  const parts = summaries.map((summary, at) => {
    const text = at === runs.length - 1 ? summary.replace(`${proofLine}\n\n`, "") : summary;
    return text.replace(/^# (.*)\n/, at === 0 ? "" : "# Follow-up: $1\n").trim();
  });
  const issues = new Set(runs.flatMap(({ state }) => state.input.issue ?? []));
  const text = joinSections([
    proofLine,
    last && last.commit !== commit && `**That proof is for ${last.commit}. The branch has changed since.**`,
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
