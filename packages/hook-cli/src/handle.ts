import { beforeCompaction } from "./context/compact.js";
import { keepHandoff } from "./context/handoff.js";
import { noteCommand, notePrompt } from "./context/journal.js";
import { startConversation } from "./context/start.js";
import { statusLine } from "./context/status-line.js";
import { foldOutput } from "./fold.js";
import { endRound, gateChange, gateEdit } from "./gate/gate.js";
import { noteRefusal } from "./gate/refusal.js";
import { refuseUnclearPaths } from "./gate/relative-paths.js";
import type { HookOptions, Job } from "./job.js";
import { allowWarming, greetMod, noteMod } from "./mod.js";
import type { Decision, EventDetail, HostAdapter, Payload } from "./types.js";

type Handlers = {
  [Kind in EventDetail["kind"]]: (job: Job<Kind>) => Decision | undefined | Promise<Decision | undefined>;
};

const HANDLERS: Handlers = {
  edit: gateEdit,
  change: gateChange,
  refused: ({ event }) => noteRefusal(event),
  "round-end": endRound,
  batch: async (job) => (await import("./gate/batch.js")).permitBatch(job),
  read: ({ event }) => refuseUnclearPaths(event, event.targets),
  command: (job) => {
    noteCommand(job.event);
    return foldOutput(job);
  },
  start: startConversation,
  prompt: ({ event }) => notePrompt(event),
  mod: greetMod,
  pause: allowWarming,
  reply: ({ event, host }) => {
    if (host.hasMod) noteMod(event, host.name);
    return keepHandoff(event, host.name);
  },
  compact: beforeCompaction,
  status: ({ event }) => statusLine(event),
};

/** Answers one hook call with what to print for the host. Never throws: whatever breaks, the answer is "", no opinion. */
export async function handleHook(host: HostAdapter, payload: Payload, options: HookOptions = {}): Promise<string> {
  try {
    const event = host.read(payload);
    const decision = event && (await HANDLERS[event.kind]({ event, host, payload, options } as never));
    return (decision && host.write(decision, payload)) ?? "";
  } catch (error) {
    if (process.env.DEVFLOW_DEBUG) console.error(error);
    return "";
  }
}
