import { existsSync } from "node:fs";
import path from "node:path";
import { type Handoff, readField } from "@devflow/handoff";
import { citesPassingTest } from "@devflow/workspace";
import { evidenceField, NO_EVIDENCE } from "../state/fields.js";
import type { Stage } from "./stage.js";

const NO_TEST = /^\s*none\b/i;
const FILE = /[\w@-][\w@./-]*\.[a-z]{1,4}(?=$|[\s:>#,)])/gi;

/** The handoff with its evidence struck out where that is no test that ran and passed, and what was struck out. */
export async function checkEvidence(
  handoff: Handoff,
  { checker, dir }: Stage,
): Promise<{ handoff: Handoff; wrong: string[] }> {
  const cited = readField(handoff, evidenceField);
  if (!cited) return { handoff, wrong: [] };
  const { run } = await checker.prove();
  const wrong: string[] = [];
  const evidence = cited.map((entry) => {
    const isTrue = NO_TEST.test(entry) || citesPassingTest(entry, run.results);
    if (isTrue) return entry;
    // A title may hold what looks like a file, as `source.end` does.
    const [place = ""] = entry.split(/ > |::/);
    const filesExist = (place.match(FILE) ?? []).every((file) => existsSync(path.join(dir, file)));
    if (isTrue === undefined && filesExist) return `${entry} (not confirmed: the checks give no test report)`;
    wrong.push(entry);
    return NO_EVIDENCE;
  });
  return { handoff: { ...handoff, fields: { ...handoff.fields, [evidenceField.name]: evidence } }, wrong };
}

/** Accepts a handoff if the checks pass. False evidence is sent back once, and after that struck out. */
export async function judgeEvidence(given: Handoff, stage: Stage): Promise<Handoff | string[]> {
  const { checker, dispatch } = stage;
  const { status, text } = await checker.prove();
  if (status === "failed") return [text];
  const { handoff, wrong } = await checkEvidence(given, stage);
  if (wrong.length > 0 && (await checker.isFirstTime(`evidence-${dispatch.id}`)))
    return [`No test that ran and passed fits: ${wrong.join("; ")}. Cite "FILE > TEST NAME", or "none: WHY".`];
  return handoff;
}
