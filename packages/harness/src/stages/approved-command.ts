import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { readField } from "@devflow/handoff";
import { asSetUp, snapshot } from "@devflow/workspace";
import { commandField } from "../state/fields.js";
import { lastCommit } from "../state/history.js";
import { commandWatch } from "../state/progress.js";
import type { Stage } from "./stage.js";

/** Holds the id of the tree as the user left it in this stage, by a command that they approved or by saving files. */
export const treeAfterApproval = ({ folders, dispatch }: Pick<Stage, "folders" | "dispatch">): string =>
  path.join(folders.work, `tree-approved-${dispatch.id}`);

/** The tree without what the role has done in this stage. */
export async function usersTree(stage: Pick<Stage, "folders" | "dispatch" | "state">): Promise<string> {
  return (await readTextIfPresent(treeAfterApproval(stage))) ?? lastCommit(stage.state);
}

/** Runs the command that the user has just approved, outside the sandbox and never twice. Returns what to tell the role. */
export async function runApprovedCommand(stage: Stage): Promise<string | undefined> {
  const { artifacts, dir, shells, state, report, signal } = stage;
  const asked = state.history.at(-1);
  const command = asked?.handoff?.outcome === "question" && readField(asked.handoff, commandField);
  if (!command) return undefined;
  if (!state.answers.find(({ dispatch }) => dispatch === asked.id)?.approved)
    return `The user did not approve: ${command}`;

  const name = `approved-${asked.id}.txt`;
  if (!artifacts.has(name)) {
    await artifacts.write(name, "It was interrupted, so its effect is unknown.");
    const { onCommand, onResult } = commandWatch(report);
    onCommand(command);
    const { text, exitCode } = await asSetUp(dir, () =>
      shells.router({ unconfined: true, onResult }).run(command, { signal }),
    );
    await artifacts.write(name, `${text}\n[exit ${exitCode}]`);
  }
  await writeAtomic(treeAfterApproval(stage), await snapshot(dir));
  return `The user approved this command, and it has been run: ${command}\n${await artifacts.read(name)}`;
}
