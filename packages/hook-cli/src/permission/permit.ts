import { rmSync } from "node:fs";
import { ageMs, digest, statePath, writeState } from "../state.js";

/** Long enough for a person to come back to a prompt. */
const VALID_MS = 12 * 60 * 60_000;

const permitFile = (input: unknown): string => statePath(`permit-${digest(input)}`);

/** Tells the server that the hook has seen this very call. */
export function grantPermit(input: unknown): void {
  writeState(permitFile(input), "");
}

export function revokePermit(input: unknown): void {
  rmSync(permitFile(input), { force: true });
}

export const isCodeBuddyCall = (meta: object): boolean =>
  Object.keys(meta).some((key) => /^(work|code)buddy\.ai\//.test(key));

/**
 * For the server's `approve`. CodeBuddy may run an MCP tool unasked, even in plan mode, and goes on when a hook fails.
 * So its `replace_batch` calls are refused unless the hook has passed them.
 */
export function requirePermit(call: {
  name: string;
  input: unknown;
  meta: Record<string, unknown>;
}): string | undefined {
  if (call.name !== "replace_batch" || !isCodeBuddyCall(call.meta)) return undefined;
  const permitted = ageMs(permitFile(call.input)) < VALID_MS;
  revokePermit(call.input);
  return permitted
    ? undefined
    : "Nothing changed. DevFlow's hook did not check this call (`devflow doctor` says why). Use your own Edit tool.";
}
