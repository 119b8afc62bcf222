import path from "node:path";
import { modelKeyVariables } from "@devflow/agent";
import { isInside } from "@devflow/core/paths";
import { hiddenFromTools, recordedChanges } from "@devflow/workspace";
import { createRedactor, type Env } from "@devflow/workspace/secrets";
import type { FileDiff } from "../state/progress.js";
import { fileDiff } from "../tools/file-diff.js";
import { findChat } from "./stored.js";

/** All that a chat's tools and commands have changed, less what was undone. Files of secrets are only named. */
export async function changesOf(
  root: string,
  id: string,
  env: Env,
  redact: (text: string) => string,
): Promise<FileDiff[]> {
  const [changes, hidden] = await Promise.all([recordedChanges(root, id), hiddenFromTools(env, root)]);
  return changes.map(({ name, before, after }) => {
    const change = fileDiff({ path: name, before, after }, redact);
    return hidden.some((file) => isInside(file, path.join(root, name))) ? { ...change, diff: "" } : change;
  });
}

/** The same for a stored chat: the one with this id or this end of an id, or the latest. */
export function chatDiff(cwd: string, id?: string): Promise<FileDiff[]> {
  const chat = findChat(cwd, id);
  return changesOf(chat.root, chat.id, process.env, createRedactor(process.env, modelKeyVariables([])));
}
