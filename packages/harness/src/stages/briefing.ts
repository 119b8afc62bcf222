// The parts of a role's first message. Each is short, and gives an address for the rest.
import { readdir } from "node:fs/promises";
import { projectMap, relocate } from "@devflow/code-map";
import { artifactProblems, plannedFiles, readField, renderCriteria, renderHandoff, renderList } from "@devflow/handoff";
import { changesBetween, describeChange } from "@devflow/workspace";
import { loadNotes } from "../knowledge/notes.js";
import { selectNotes } from "../knowledge/select.js";
import { commandField, evidenceField, findingsField } from "../state/fields.js";
import { baseCommit, criteriaOf, latestField, outcomeIs, planOf } from "../state/history.js";
import { joinSections, type Sections } from "../state/sections.js";
import type { PastStage, State } from "../state/types.js";
import { EXPLORATION_PREFIX } from "../tools/explorer.js";
import type { Stage } from "./stage.js";

const MAP_TOKENS = 250;

/** What the user said at each gate and question. */
export function replies({ answers, history }: State): Sections {
  return answers.map(({ dispatch, approved, note }) => {
    const { handoff, stage } = history.find(({ id }) => id === dispatch) ?? {};
    const asked = handoff?.openQuestions?.join(" ");
    const verdict = approved ? "approved" : "rejected";
    if (readField(handoff, commandField) && !note) return false;
    if (handoff?.outcome === "question")
      return `Asked: ${asked ?? handoff.summary}\nAnswer: ${note ?? (approved ? "Yes; go on as you see fit." : "No.")}`;
    return (
      (note || asked) &&
      `The user ${verdict} the ${stage} stage's result${asked ? `, which asked: ${asked}` : "."}${note ? `\nTheir note: ${note}` : ""}`
    );
  });
}

/** The requirement and every later answer, word for word. */
export function userWords(state: State, heading = "Requirement:\n"): string {
  return joinSections([heading + state.input.requirement, ...replies(state)]);
}

async function renderRecord(
  { role, handoff, failure }: PastStage,
  { artifacts, code, plugins, report }: Stage,
): Promise<string> {
  if (!handoff) return `The ${role} failed: ${failure}`;
  const symbols = await relocate(code.map, handoff.codeMap?.symbols ?? []);
  const damage = await artifactProblems(handoff, artifacts);
  for (const text of damage) report({ type: "note", text });
  const fields = [findingsField, ...plugins.stageFields.map(({ field }) => field)];
  const text = renderHandoff({ ...handoff, codeMap: { ...handoff.codeMap, symbols } }, fields);
  return [`From the ${role}:`, text, ...damage.map((problem) => `${problem} Do not rely on it.`)].join("\n");
}

/** The latest design and the handoff just before this stage; after Main, also the go that failed. */
export async function handoffs(stage: Stage, { design = true } = {}): Promise<string> {
  const told = stage.state.history.slice(1).filter((record) => !outcomeIs(record, "skipped"));
  const last = told.length - (told.at(-1)?.role === "main" ? 2 : 1);
  // A long plan's Developers each hand off, and whoever judges the whole needs them all.
  const isEarlierGroup = (record: PastStage): boolean =>
    stage.dispatch.role !== record.role && outcomeIs(record, "more");
  const latest = told.slice(told.findLastIndex((record, at) => at < last && !isEarlierGroup(record)) + 1);
  const designed = design
    ? (told.findLast((record) => record.role === "architect") ??
      told.findLast((record) => outcomeIs(record, "escalate")))
    : undefined;
  const records = told.filter((record) => record === designed || latest.includes(record));
  return joinSections(await Promise.all(records.map((record) => renderRecord(record, stage))));
}

/** The criteria, each with the test that was last cited for it. */
export function criteriaWithEvidence(state: State): string {
  const evidence = latestField(state, evidenceField) ?? [];
  return renderCriteria(criteriaOf(state).map((text, at) => (evidence[at] ? `${text} [test: ${evidence[at]}]` : text)));
}

export async function changedFiles({ dir, state }: Stage): Promise<string> {
  // Each stage is committed, so a bare `git diff` shows nothing.
  const base = baseCommit(state);
  const changes = await changesBetween(dir, base);
  return renderList(`Changed so far, since commit ${base.slice(0, 8)}`, changes.map(describeChange));
}

export async function explorations({ artifacts }: Stage): Promise<string> {
  const names = (await readdir(artifacts.dir).catch(() => [])).filter((name) =>
    name.startsWith(`${EXPLORATION_PREFIX}-`),
  );
  const lines = await Promise.all(
    names.map(async (name) => `${name}: ${(await artifacts.read(name)).split("\n", 1)[0]}`),
  );
  return renderList("Already explored (artifacts)", lines);
}

const firstMap = ({ code, state }: Stage): ReturnType<typeof relocate> =>
  relocate(code.map, state.history[0]?.handoff?.codeMap?.symbols ?? []);

/** For a role that starts without a plan: where things are. */
export async function orientation(stage: Stage): Promise<string> {
  const { earlier, folder, requirement } = stage.state.input;
  return joinSections([
    earlier && `This follows up on an earlier run, whose change is in place:\n${earlier}`,
    folder && `The user wrote from the folder ${folder}/, so their paths may start there.`,
    stage.levers && (await projectMap(stage.code.map, { requirement, maxTokens: MAP_TOKENS })),
  ]);
}

export async function relevantNotes(stage: Stage): Promise<string> {
  const { dir, folders, state, report } = stage;
  const notes = await loadNotes([folders.root, dir], (text) => report({ type: "note", text }));
  if (notes.length === 0) return "";
  const plan = planOf(state);
  const touched = [...(await firstMap(stage)), ...(await changesBetween(dir, baseCommit(state)))];
  const focus = {
    files: [...touched.map(({ file }) => file), ...plannedFiles(plan?.tasks ?? [])],
    text: `${state.input.requirement}\n${JSON.stringify(plan)}`,
  };
  return renderList("Notes from earlier work", await selectNotes(dir, notes, focus));
}
