import { readField, renderList } from "@devflow/handoff";
import { tryGit } from "@devflow/workspace";
import { KNOWLEDGE_DIR, saveNote } from "../knowledge/notes.js";
import { missingAnchors } from "../knowledge/select.js";
import type { State } from "../run/types.js";
import { orProblems } from "../stages/acceptance.js";
import { changedFiles, relevantNotes } from "../stages/briefing.js";
import type { Judgement, RoleSpec } from "../stages/stage.js";
import { findingsField, lessonField, notesField, renderFinding } from "./fields.js";

function lessons({ history }: State): string[] {
  return history.flatMap(({ handoff }) => [
    ...(readField(handoff, findingsField)
      ?.filter(({ blocking }) => blocking)
      .map(renderFinding) ?? []),
    ...[readField(handoff, lessonField)?.trim() ?? ""].filter(Boolean),
  ]);
}

export const knowledge: RoleSpec = {
  abilities: [],
  outcomes: ["done"],
  fields: [notesField],
  skip: ({ state }) => (lessons(state).length === 0 ? "There are no lessons to record." : undefined),
  brief: async (stage) => [
    renderList("Lessons and defects, all since fixed", lessons(stage.state)),
    await changedFiles(stage),
    await relevantNotes(stage),
  ],
  async accept(handoff, { bench }): Promise<Judgement> {
    const kept = readField(handoff, notesField)?.filter(({ text }) => text.trim()) ?? [];
    const missing = (await Promise.all(kept.map((note) => missingAnchors(bench.dir, note)))).flat();
    return orProblems(
      handoff,
      missing.map((anchor) => `The code has no ${anchor}.`),
    );
  },
  async carryOut(handoff, { bench, folders }): Promise<void> {
    // A project that keeps notes out of git gets them in its checkout, as the branch cannot carry them.
    const isIgnored = (await tryGit(bench.dir, ["check-ignore", "--", `${KNOWLEDGE_DIR}/note.md`])) !== undefined;
    for (const note of readField(handoff, notesField) ?? []) await saveNote(isIgnored ? folders.root : bench.dir, note);
  },
  commitMessage: () => "Record lessons for later work",
};
