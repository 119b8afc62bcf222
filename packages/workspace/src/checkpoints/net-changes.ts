import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { devflowHome } from "@devflow/core/home";
import { JsonLog } from "@devflow/core/log";
import { Contents } from "./contents.js";
import { type Change, type Entry, stepsInForce } from "./history.js";
import type { Version } from "./scan.js";

/** A link's bytes are its target. */
interface NetChange {
  name: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

/** Each file from before the first step that changed it to after the last, without undone turns. It only reads. */
export async function recordedChanges(
  dir: string,
  id: string,
  { lastStep = false, limit = Number.POSITIVE_INFINITY }: { lastStep?: boolean; limit?: number } = {},
): Promise<NetChange[]> {
  const store = devflowHome("checkpoints", id);
  const entries = new JsonLog<Entry>(path.join(store, "steps.jsonl"), { version: 1 }).read();
  const net = new Map<string, Change>();
  // What changed while a command was only in the background may be the user's.
  const own = entries.filter((entry) => !("background" in entry));
  for (const change of stepsInForce(lastStep ? own.slice(-1) : own).flatMap((step) => step.changes))
    net.set(change.name, { ...change, before: (net.get(change.name) ?? change).before });
  const changes = [...net.values()].filter(({ before, after }) => !isDeepStrictEqual(before, after)).slice(0, limit);
  const ids = changes
    .flatMap(({ before, after }) => [before, after])
    .flatMap((each) => (each && "id" in each ? each.id : []));
  const bytes = await new Contents(dir, path.join(store, "contents")).read([...new Set(ids)]);
  const bytesOf = (version: Version | null): Buffer | undefined =>
    version ? ("id" in version ? bytes.get(version.id) : Buffer.from(version.link)) : undefined;
  return changes
    .map(({ name, before, after }) => ({ name, before: bytesOf(before), after: bytesOf(after) }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
