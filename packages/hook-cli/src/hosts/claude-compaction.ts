import { setTimeout as sleep } from "node:timers/promises";
import { flagValues, hostLaunch, readHostSettings } from "@devflow/batch-edit/host-rules";
import { appendRecord, latestRecords } from "../records.js";
import { conversationFile } from "../state.js";
import type { Conversation, EventContext } from "../types.js";
import { takeNotedConversation } from "./claude-notes.js";
import { readConversation } from "./claude-transcript.js";
import { claudeWindowFor } from "./claude-window.js";

/** Variables that move the compaction point or the window. */
const MOVES_LIMITS = /^CLAUDE_.*(AUTO_?COMPACT|MAX_CONTEXT|BLOCKING_LIMIT)/;
/** The host writes its transcript some 100 ms late, and goes on doing so while a hook runs. */
const FLUSH = { waitMs: 150, tries: 6 };
/** The host sizes the last round by an estimate of its own. */
const ESTIMATE_SLACK = 0.9;
const LAST_ASK_BYTES = 1024;

type Found = Conversation & { lastResponse: string };

/** The conversation, if the host asks only because of the point that `init` set and one more request is known to fit. */
export async function conversationIfSafeToHold(
  context: EventContext,
  transcript: string | undefined,
  fromTokens: number,
): Promise<Conversation | undefined> {
  const asksFile = conversationFile(context, "compactions.jsonl");
  const [lastAsk] = latestRecords(asksFile, "{", LAST_ASK_BYTES);
  // Asked twice with no response between: the request was refused, and only a compaction gets the host any further.
  const isNew = ({ lastResponse }: Found): boolean => lastResponse !== lastAsk?.response;
  const noted = takeNotedConversation(context);
  if (!(noted ? noted.compactAt === fromTokens : isOnlyLimit(context.dir, claudeWindowFor(fromTokens))))
    return undefined;
  const found = noted ?? (await onceWritten(transcript, isNew));
  if (!found || !isNew(found)) return undefined;
  appendRecord(asksFile, { response: found.lastResponse });
  // Another maker's model behind a gateway may have any window, and an earlier ask has some other cause.
  return found.model.includes("claude-") && found.contextTokens >= fromTokens * ESTIMATE_SLACK ? found : undefined;
}

async function onceWritten(
  transcript: string | undefined,
  isNew: (found: Found) => boolean,
): Promise<Found | undefined> {
  for (let tries = 0; tries < FLUSH.tries; tries++) {
    await sleep(FLUSH.waitMs);
    const found = readConversation(transcript);
    if (found && isNew(found)) return found;
  }
  return undefined;
}

function isOnlyLimit(dir: string, window: number): boolean {
  if (Object.entries(process.env).some(([name, value]) => value && MOVES_LIMITS.test(name))) return false;
  const launch = hostLaunch();
  if (launch.args.length === 0 || flagValues(launch, "--autocompact").length > 0) return false;
  // `/autocompact` saves the same key under a model's name.
  const mentions = (settings: object): number => JSON.stringify(settings).split('"autoCompactWindow":').length - 1;
  const strongest = readHostSettings("claude-code", dir, launch).find(({ settings }) => mentions(settings) > 0);
  // These are the files in which `init` sets the point.
  return (
    (strongest?.scope === "local" || strongest?.scope === "user") &&
    strongest.settings.autoCompactWindow === window &&
    mentions(strongest.settings) === 1
  );
}
