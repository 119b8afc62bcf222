import { existsSync } from "node:fs";
import path from "node:path";
import { resolveLinks } from "@devflow/core/paths";
import { stringOf } from "./payload.js";
import type { Payload } from "./types.js";

/** A call that the host went on to refuse is never claimed. */
const MAX_WAITING = 200;

export interface Caller {
  /** Names one agent of one session. */
  conversation: string;
  /** Changes with each message from the user. */
  turn: string | undefined;
}

/**
 * Claude Code's agents share one server, and a call does not say whose it is. The hook that comes before the call does,
 * and it runs in the same server.
 */
export class Callers {
  readonly #waiting = new Map<string, Payload>();

  note(payload: Payload): void {
    const call = stringOf(payload.tool_use_id);
    if (!call || payload.hook_event_name !== "PreToolUse" || !stringOf(payload.tool_name)?.startsWith("mcp__")) return;
    this.#waiting.set(call, payload);
    for (const oldest of [...this.#waiting.keys()].slice(0, -MAX_WAITING)) this.#waiting.delete(oldest);
  }

  /** Nothing for an agent in another checkout than `root`, where a relative path would mean another file. */
  claim(meta: Record<string, unknown>, root: string): Caller | undefined {
    const call = stringOf(meta["claudecode/toolUseId"]) ?? "";
    const payload = this.#waiting.get(call);
    this.#waiting.delete(call);
    return payload && this.of(payload, root);
  }

  /** The same, from the hook's own payload. */
  of(payload: Payload, root: string): Caller | undefined {
    const cwd = stringOf(payload.cwd);
    if (!cwd || checkoutOf(resolveLinks(cwd)) !== checkoutOf(resolveLinks(root))) return undefined;
    const conversation = `${stringOf(payload.session_id)}/${stringOf(payload.agent_id) ?? ""}`;
    return { conversation, turn: stringOf(payload.prompt_id) };
  }
}

function checkoutOf(folder: string): string | undefined {
  if (existsSync(path.join(folder, ".git"))) return folder;
  return path.dirname(folder) === folder ? undefined : checkoutOf(path.dirname(folder));
}
