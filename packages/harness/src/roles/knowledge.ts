import { readField, renderList } from "@devflow/handoff";
import { tryGit } from "@devflow/workspace";
import { KNOWLEDGE_DIR, saveNote } from "../knowledge/notes.js";
import { missingAnchors } from "../knowledge/select.js";
import { orProblems } from "../stages/acceptance.js";
import { changedFiles, relevantNotes } from "../stages/briefing.js";
import type { Judgement } from "../stages/role.js";
import { defineRole, type Role } from "../stages/role.js";
import { findingsField, lessonField, notesField, renderFinding } from "../state/fields.js";
import type { State } from "../state/types.js";

function lessons({ history }: State): string[] {
  return history.flatMap(({ handoff }) => [
    ...(readField(handoff, findingsField)
      ?.filter(({ blocking }) => blocking)
      .map(renderFinding) ?? []),
    ...[readField(handoff, lessonField)?.trim() ?? ""].filter(Boolean),
  ]);
}

export const knowledge: Role = defineRole({
  name: "knowledge",
  prompt: `You are the Knowledge Engineer. From this run's lessons and defects, keep only what later work on this project \
will need again and cannot see in the code: a trap, a convention, a reason. No history. Most runs yield one note or none.
End with handoff, outcome done. Each note is a few sentences tied to paths (files, folders or globs) and symbols. To merge \
with an earlier note, reuse its name and give the whole new text; empty text deletes it.`,
  abilities: [],
  outcomes: ["done"],
  parts: [],
  fields: [notesField],
  skip: ({ state }) => (lessons(state).length === 0 ? "There are no lessons to record." : undefined),
  brief: async (stage) => [
    renderList("Lessons and defects, all since fixed", lessons(stage.state)),
    await changedFiles(stage),
    await relevantNotes(stage),
  ],
  async accept(handoff, { dir }): Promise<Judgement> {
    const kept = readField(handoff, notesField)?.filter(({ text }) => text.trim()) ?? [];
    const missing = (await Promise.all(kept.map((note) => missingAnchors(dir, note)))).flat();
    return orProblems(
      handoff,
      missing.map((anchor) => `The code has no ${anchor}.`),
    );
  },
  async carryOut(handoff, { dir, folders }): Promise<void> {
    // A project that keeps notes out of git gets them in its checkout, as the branch cannot carry them.
    const isIgnored = (await tryGit(dir, ["check-ignore", "--", `${KNOWLEDGE_DIR}/note.md`])) !== undefined;
    for (const note of readField(handoff, notesField) ?? []) await saveNote(isIgnored ? folders.root : dir, note);
  },
  commitMessage: () => "Record lessons for later work",
});
