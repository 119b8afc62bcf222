import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { createHandoff } from "@devflow/handoff";
import { developWorkflow, type StageHandler, type StageResult, type Workflow } from "@devflow/workflow";

const { stages } = developWorkflow;

/** The built-in workflow, with one more stage on the way from Solo or the Knowledge Engineer to the summary. */
const workflow: Workflow = {
  ...developWorkflow,
  name: "with-changelog",
  stages: {
    ...stages,
    solo: { role: "solo", on: { ...stages.solo?.on, done: { to: "changelog" } } },
    knowledge: { role: "knowledge", on: { done: { to: "changelog" }, skipped: { to: "changelog" } } },
    changelog: { role: "changelog", on: { done: { to: "summary" } } },
  },
};

/** A stage may run again after a crash, so this one writes the same file each time rather than appending. */
async function writeFragment({ state, dir }: Parameters<StageHandler>[0] & { dir: string }): Promise<StageResult> {
  // Solo's finished work has the outcome "grown" when it goes on to the Reviewer.
  const work = state.history.find(
    ({ role, handoff }) => ["solo", "developer"].includes(role) && ["done", "grown"].includes(handoff?.outcome ?? ""),
  );
  const name = `${state.startedAt.replaceAll(/\D/g, "")}.md`;
  await mkdir(path.join(dir, "changes"), { recursive: true });
  await writeFile(path.join(dir, "changes", name), `${work?.handoff?.summary ?? "Changed."}\n`);
  return { type: "finished", handoff: createHandoff({ outcome: "done", summary: `Wrote changes/${name}.` }) };
}

export const plugin = { workflows: [workflow], stages: [{ role: "changelog", handler: writeFragment }] };
