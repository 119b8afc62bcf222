import { readField } from "@devflow/handoff";
import { type Finding, findingsField } from "./fields.js";
import { openFindings, outcomeIs } from "./history.js";
import type { State } from "./types.js";

/** Only a blocking finding is ever resolved: nobody checks that advice was taken. */
export type FindingView = Finding & { resolved: boolean };

/** Every finding of the run, the open ones of the last verdict after those that were sent back before it. */
export function findingsOf(state: State): FindingView[] {
  const open = openFindings(state);
  const ofRecords = (wereSentBack: boolean): Finding[][] =>
    state.history
      .filter((record) => outcomeIs(record, "defects") === wereSentBack)
      .map(({ handoff }) => readField(handoff, findingsField) ?? []);
  const earlier = ofRecords(true).slice(0, open.length > 0 ? -1 : undefined);
  // One that came back was not resolved, though its words or its line may have changed.
  const cameBack = ({ file, line, problem }: Finding): boolean =>
    open.some((still) => still.file === file && (still.line === line || still.problem === problem));
  return [
    ...earlier
      .flat()
      .filter((finding) => !cameBack(finding))
      .map((finding) => ({ ...finding, resolved: finding.blocking })),
    ...[...open, ...ofRecords(false).flat()].map((finding) => ({ ...finding, resolved: false })),
  ];
}
