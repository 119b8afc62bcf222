import path from "node:path";
import { modelKeyVariables } from "@devflow/agent";
import { isInside } from "@devflow/core/paths";
import { hiddenFromTools, recordedChanges } from "@devflow/workspace";
import { createRedactor, type Env } from "@devflow/workspace/secrets";
import type { FileDiff } from "../state/progress.js";
import { fileDiff } from "../tools/file-diff.js";
import { withMoves } from "./moves.js";
import { findChat } from "./stored.js";

interface ChatPlace {
  root: string;
  id: string;
  env: Env;
  redact(text: string): string;
}

/** What a chat's tools and commands have changed, less what was undone. Files of secrets are only named. */
export async function changesOf(
  { root, id, env, redact }: ChatPlace,
  which?: Parameters<typeof recordedChanges>[2],
): Promise<FileDiff[]> {
  const changes = await recordedChanges(root, id, which);
  const hidden = changes.length > 0 ? await hiddenFromTools(env, root) : [];
  const isHidden = (name: string): boolean => hidden.some((file) => isInside(file, path.join(root, name)));
  return withMoves(changes).map(({ name, from, before, after }) => {
    const change = fileDiff({ path: name, from, before, after }, redact);
    return isHidden(name) || (from && isHidden(from)) ? { ...change, diff: "" } : change;
  });
}

/** The same for a stored chat: the one with this id or this end of an id, or the latest. */
export function chatDiff(cwd: string, id?: string): Promise<FileDiff[]> {
  const { env } = process;
  return changesOf({ ...findChat(cwd, id), env, redact: createRedactor(env, modelKeyVariables([])) });
}
