import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Outcome } from "@devflow/agent";
import { codeOf, DevflowError, inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { LOCK_STALE_MS, withLock } from "@devflow/core/lock";
import type { Tool } from "@devflow/core/tool";
import { idleLimitMs } from "@devflow/ledger/policy";
import { type Checkpoints, openCheckpoints } from "@devflow/workspace";
import { boundStateFolder } from "../disk/bound.js";
import { assemble } from "../engine/assemble.js";
import { checkOptions } from "../engine/given-options.js";
import { checkSetup, type HarnessOptions } from "../engine/setup.js";
import { chatsDir, checkoutRoot, journalsDir, makeStateDir, newRunId, startTimeOf } from "../state/folders.js";
import { rememberOptions } from "../state/options.js";
import { noteOwner } from "../state/owner.js";
import { joinSections } from "../state/sections.js";
import { type UsageView, usageView } from "../state/view.js";
import { createChatAgent } from "./chat-agent.js";
import { guardSaves } from "./guard-saves.js";

export interface ChatOptions extends HarnessOptions {
  /** A chat's id or the end of one, or true for the latest. */
  resume?: string | true;
}

export interface Chat {
  id: string;
  /** One turn. The reply streams through `onEvent`, and aborting the signal interrupts it. */
  send(message: string, options?: { signal?: AbortSignal }): Promise<Outcome>;
  /** Goes on with a turn that was stopped. */
  resume(options?: { signal?: AbortSignal }): Promise<Outcome>;
  /** Takes back the last turn that changed files, and returns their names. Files edited since are kept, with a note. */
  undo(): Promise<string[]>;
  usage(): UsageView;
  /** Interrupts a turn that is under way. */
  close(): Promise<void>;
}

function findChat(chats: string, wanted: string | true): string {
  const ids = existsSync(chats) ? readdirSync(chats).filter((id) => existsSync(journalsDir(path.join(chats, id)))) : [];
  const id = ids.sort().findLast((candidate) => wanted === true || candidate.endsWith(wanted));
  if (id) return id;
  throw inputError(
    "no-chat",
    wanted === true ? "There is no chat to resume here." : `There is no chat "${wanted}" in ${chats}.`,
  );
}

/** Keeps other processes out of the chat until the returned function is called. */
function claim(stateDir: string, id: string): Promise<() => Promise<unknown>> {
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

/** Opens a conversation with one agent that works in the checkout itself. */
export async function createChat(options: ChatOptions): Promise<Chat> {
  checkOptions(options);
  const { onEvent = (): void => {}, confirm = async (): Promise<boolean> => false } = options;
  const root = checkoutRoot(options.root);
  const chats = chatsDir(root);
  const id = options.resume ? findChat(chats, options.resume) : newRunId();
  const [work, stateDir] = [devflowHome("chats", id), path.join(chats, id)];
  const setup = await checkSetup({ root, work }, options, { runsCommands: true });
  makeStateDir(chats);
  await rememberOptions(work, setup.options);
  await noteOwner(work, { root });
  const release = await claim(stateDir, id);
  const readOnly = (): string[] => checkpoints.unprotected();
  const { records, code, shells, createAgent, close } = assemble(
    { id, root, dir: root, stateDir, work, readOnly },
    setup,
  );
  const note = (text: string): void => onEvent({ type: "note", text });
  const checkpoints: Checkpoints = openCheckpoints({
    dir: root,
    id,
    transact: (updates) => code.editor().transact(updates),
    onTooLarge: (names) => note(`Too large for /undo, so sandboxed commands cannot change: ${names.join(", ")}`),
  });
  const keepingSaves = guardSaves(root, options.resume ? startTimeOf(id) : Date.now());
  const undoable = (tool: Tool): Tool =>
    tool.effect === "read"
      ? tool
      : {
          ...tool,
          handler: (input, context) =>
            checkpoints.step(() => tool.handler(input, context), { isEdit: tool.effect === "write" }),
        };
  const { agent, openingSkills } = await createChatAgent({
    ...setup,
    dir: root,
    shells,
    createAgent,
    onEvent,
    confirm,
    wrapTool: (tool) => undoable(keepingSaves(tool)),
  }).catch(async (error: unknown) => {
    await close().finally(release);
    throw error;
  });

  let news = agent.started ? [] : [await openingSkills([])];
  let idle: NodeJS.Timeout | undefined;
  let handingOff: Promise<unknown> | undefined;
  // A pause that will outlast the cache is cheaper with a handoff written while it is still warm.
  const rest = (): void => {
    const handOff = (): void => {
      handingOff = agent.beforeWait(Number.POSITIVE_INFINITY).catch(() => false);
    };
    idle = setTimeout(handOff, idleLimitMs(setup.modelFor("solo").profile)).unref();
  };
  const wake = async (): Promise<void> => {
    clearTimeout(idle);
    await handingOff;
  };
  const closing = new AbortController();
  let working: Promise<unknown> | undefined;
  let closed: Promise<unknown> | undefined;
  const alone = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (closing.signal.aborted) throw inputError("chat-closed", `Chat ${id} is closed.`);
    if (working) throw new DevflowError("agent-busy", "The agent is still working on an earlier call.");
    const result = work().finally(() => {
      working = undefined;
    });
    working = result;
    return result;
  };
  const turn = (signal: AbortSignal | undefined, take: (signal: AbortSignal) => Promise<Outcome>): Promise<Outcome> =>
    alone(async () => {
      await wake();
      await code.findHidden();
      return take(AbortSignal.any([closing.signal, ...(signal ? [signal] : [])])).finally(rest);
    });
  rest();

  return {
    id,
    send: (message, given = {}) =>
      turn(given.signal, (signal) => {
        const context = joinSections(news) || undefined;
        news = [];
        checkpoints.beginTurn();
        return agent.send(message, { context, signal });
      }),
    resume: (given = {}) => turn(given.signal, (signal) => agent.resume({ signal })),
    undo: () =>
      alone(async () => {
        const undone = await checkpoints.undo();
        if (!undone) throw inputError("nothing-to-undo", "This chat has no change to undo.");
        const { restored, kept, copies } = undone;
        if (kept.length > 0) note(`Kept, as they were edited since: ${kept.join(", ")}`);
        note(`The other version of each file is in ${copies}`);
        if (restored.length > 0) news.push(`The user undid the last edit of ${restored.join(", ")}.`);
        return restored;
      }),
    usage: () => usageView(records.ledger.totals()),
    async close(): Promise<void> {
      closing.abort();
      closed ??= Promise.allSettled([working]).then(wake).then(close).finally(release).then(boundStateFolder);
      await closed;
    },
  };
}
