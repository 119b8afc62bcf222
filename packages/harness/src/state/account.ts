import { outcomeIs } from "./history.js";
import type { State } from "./types.js";

/** What the roles that changed the code say that they did. */
export function accountOf({ history }: State): string[] {
  return history
    .filter((record) => ["solo", "developer"].includes(record.role) && outcomeIs(record, "done", "more", "grown"))
    .flatMap(({ handoff }) => handoff?.summary ?? []);
}
