import { TYPICAL_RATES } from "./cost.js";
import {
  type ConversationSize,
  isNearWindow,
  type ModelProfile,
  type RestartCosts,
  shouldRollOver,
  warmingRequests,
} from "./policy.js";

/** Claude Code's compaction with our hooks, as seen on the wire. It stands for the other hosts' too. */
export const HOST_COMPACTION = {
  // We ask for 700 words, but nothing enforces that. This is the size of the host's own summaries.
  summaryTokens: 4000,
  // The host's notes, and the hook's list of checks and changed files.
  addedTokens: 800 + 600,
  keptRounds: 1,
  askTokens: 2100,
  userTokens: 780,
  rewritesPrompt: true,
} as const;

/** Claude Code's system prompt and tools with nothing added. */
export const LEAST_SYSTEM_TOKENS = 11_000;

/** No Claude model has less, and no hook is told whether this session has more. */
const SMALLEST_WINDOW = 200_000;

/** A shorter session is cheap to cache again, and too often just left open. */
const MIN_WARMED_TOKENS = 30_000;

const HOST_RESTART: RestartCosts = {
  askTokens: HOST_COMPACTION.askTokens,
  summaryTokens: HOST_COMPACTION.summaryTokens,
  carriedTokens: HOST_COMPACTION.summaryTokens + HOST_COMPACTION.addedTokens + HOST_COMPACTION.userTokens,
  cachedTokens: LEAST_SYSTEM_TOKENS,
};

export interface HostConversationSize extends ConversationSize {
  /** The host pays for the one-hour cache. */
  longCache: boolean;
}

/** The policy remembers its threshold for each profile, so it must be handed the same ones. */
const HOST_PROFILES = new WeakMap<ModelProfile, Record<"short" | "long", ModelProfile>>();

/** The rollover policy, with a host's charges. Always true near the smallest window that the session may have. */
export function shouldCompact({ longCache, ...size }: HostConversationSize): boolean {
  const known = HOST_PROFILES.get(size.profile) ?? hostProfiles(size.profile);
  HOST_PROFILES.set(size.profile, known);
  // No hook can see how much was read again.
  const inHost = { ...size, refilledTokens: 0, profile: longCache ? known.long : known.short };
  return isNearWindow(inHost) || shouldRollOver(inHost);
}

/** How many requests may keep a host's five-minute cache through a pause. */
export function hostWarmingRequests(profile: ModelProfile, contextTokens: number): number {
  return contextTokens < MIN_WARMED_TOKENS ? 0 : warmingRequests(profile, contextTokens);
}

function hostProfiles(profile: ModelProfile): Record<"short" | "long", ModelProfile> {
  const { price = TYPICAL_RATES } = profile;
  const short = { ...profile, window: SMALLEST_WINDOW, restart: HOST_RESTART };
  return { short, long: { ...short, price: { ...price, cacheWrite5m: price.cacheWrite1h } } };
}
