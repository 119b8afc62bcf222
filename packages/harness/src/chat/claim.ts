import path from "node:path";
import { codeOf, DevflowError } from "@devflow/core/errors";
import { LOCK_STALE_MS, withLock } from "@devflow/core/lock";

/** Keeps other processes out of the chat until the returned function is called. */
export function claim(stateDir: string, id: string): Promise<() => Promise<unknown>> {
  return new Promise((resolve, reject) => {
    const hold = (): Promise<void> =>
      new Promise((release) =>
        resolve(() => {
          release();
          return held;
        }),
      );
    const held: Promise<void> = withLock(path.join(stateDir, "chat"), hold, { waitMs: 2 * LOCK_STALE_MS }).catch(
      (error) =>
        reject(
          codeOf(error) === "locked" ? new DevflowError("chat-open", `Chat ${id} is open in another terminal.`) : error,
        ),
    );
  });
}
