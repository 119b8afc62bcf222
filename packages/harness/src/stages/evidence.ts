import { existsSync } from "node:fs";
import path from "node:path";
import { type Handoff, readField } from "@devflow/handoff";
import { citesPassingTest } from "@devflow/workspace";
import { evidenceField } from "../state/fields.js";
import type { Stage } from "./stage.js";

const NO_TEST = /^\s*none\b/i;
const FILE = /[\w@-][\w@./-]*\.[a-z]{1,4}(?=$|[\s:>#,)])/gi;

/**
 * Accepts a handoff if the checks pass and its evidence is tests that ran and passed. Other evidence is sent back
 * once, and after that struck out.
 */
export async function judgeEvidence(handoff: Handoff, { checker, dir, dispatch }: Stage): Promise<Handoff | string[]> {
  const { status, text, run } = await checker.prove();
  if (status === "failed") return [text];
  const wrong: string[] = [];
  const evidence = (readField(handoff, evidenceField) ?? []).map((entry) => {
    const isTrue = NO_TEST.test(entry) || citesPassingTest(entry, run.results);
    if (isTrue) return entry;
    const filesExist = (entry.match(FILE) ?? []).every((file) => existsSync(path.join(dir, file)));
    if (isTrue === undefined && filesExist) return `${entry} (not confirmed: the checks give no test report)`;
    wrong.push(entry);
    return "none: the test that was cited did not run and pass";
  });
  if (wrong.length > 0 && (await checker.isFirstTime(`evidence-${dispatch.id}`)))
    return [`No test that ran and passed fits: ${wrong.join("; ")}. Cite "FILE > TEST NAME", or "none: WHY".`];
  return { ...handoff, fields: { ...handoff.fields, [evidenceField.name]: evidence } };
}
