import { HOST_COMPACTION, type HostConversationSize, hostWarmingRequests, shouldCompact } from "../compaction.js";
import { type ModelProfile, ROLLOVER_CHARGES, shouldRollOver } from "../policy.js";
import type { MergeKind } from "../rounds/round.js";

/** The edit gate of `@devflow/hook-cli`, and what it sends to the model. */
export interface EditGate {
  decide(run: { round: number; denials: number }): "allow" | "nudge" | "deny";
  nudgeTokens: number;
  denialTokens: number;
  /** Whether the model batches after a nudge. By default only a denial makes it. */
  nudgeWorks?: boolean;
}

/** One way to run a recorded conversation again. The empty set-up is the recording itself. */
export interface Setup {
  /** The size of the prompt and tool schemas, given the recording's. */
  fixedTokens?: (recorded: number) => number;
  /** The requests are the harness's own: they use the short cache and share no warm prefix with other sessions. */
  ownCache?: boolean;
  merges?: MergeKind[];
  /** An unchanged re-read gets a one-line pointer. */
  pointers?: boolean;
  /** Which commands' output is folded. */
  folding?: "all" | "passing";
  /** How many requests may keep a five-minute cache through a pause. */
  warming?: (profile: ModelProfile, contextTokens: number) => number;
  gate?: EditGate;
  restart?: Restart;
}

/** When a conversation gives way to a fresh one, and what that one starts with. */
export interface Restart {
  due(size: HostConversationSize, format: string): boolean;
  /** What the model writes for the next conversation, and what the program adds. */
  summaryTokens: number;
  addedTokens: number;
  /** The last rounds, which are carried whole. */
  keptRounds: number;
  /** A prompt that asks for the summary in place of the kept rounds. Without it, the request holds the whole context. */
  askTokens?: number;
  /** The most of the user's own text that is carried. All of it by default. */
  userTokens?: number;
  /** The regions last edited, which the program also adds once there has been an edit. */
  regionTokens?: number;
  /** The end of the fixed prompt follows the summary, and so is written to the cache again. */
  rewritesPrompt?: boolean;
  /** Also hand off when the user has been idle for nearly the cache's lifetime. */
  beforeWaits?: boolean;
  /** `REREAD_SHARE` by default. */
  rereadShare?: number;
}

/** What `devflow init` puts into a host. */
export interface HostInstall {
  /** Tool schemas and guidance, sent with every request. */
  fixedTokens: number;
  compactAtTokens: number;
  /** The hosts, by transcript format, that ask from this size on instead, and whose hook holds off until it pays. */
  askFromTokens?: Record<string, number>;
  gate?: EditGate;
}

/** The harness's prompt and schemas, and room for the project's own instructions. */
const HARNESS = { promptTokens: 2000, instructionTokens: 3000 };
/** The request for a handoff, files changed, the last check's result and addresses. */
const PROGRAM_CARRY_TOKENS = 600;
/** The most that the harness carries. Replay takes nothing off the re-reads for it. */
const REGION_TOKENS = 3000;
/** A host does not compact a conversation that it has just compacted. */
const MIN_COMPACTED_TOKENS = 20_000;

const ROLLOVER: Restart = {
  due: shouldRollOver,
  summaryTokens: ROLLOVER_CHARGES.handoffTokens,
  addedTokens: PROGRAM_CARRY_TOKENS,
  // The agent caps their size; replay pays for them whole.
  keptRounds: 2,
  regionTokens: REGION_TOKENS,
  beforeWaits: true,
};

export const HARNESS_LEVERS = {
  prompt: { fixedTokens: (recorded) => HARNESS.promptTokens + Math.min(recorded, HARNESS.instructionTokens) },
  batching: { merges: ["edit", "check", "lookup", "todo"] },
  rollover: { restart: ROLLOVER },
  shortCache: { ownCache: true },
  pointers: { pointers: true },
  folding: { folding: "all" },
} satisfies Record<string, Setup>;

export function hostLevers({
  fixedTokens,
  compactAtTokens,
  askFromTokens = {},
  gate,
}: HostInstall): Record<string, Setup> & { compaction: { restart: Restart } } {
  return {
    schemas: { fixedTokens: (recorded) => recorded + fixedTokens },
    compaction: {
      restart: {
        ...HOST_COMPACTION,
        due(size, format): boolean {
          const askFrom = askFromTokens[format];
          const asks =
            size.contextTokens >= Math.max(askFrom ?? compactAtTokens, size.startTokens + MIN_COMPACTED_TOKENS);
          return asks && (askFrom === undefined || shouldCompact(size));
        },
      },
    },
    gate: { gate },
    // Claude Code lets no hook replace the output of a failed command.
    folding: { folding: "passing" },
  };
}

/** What Claude Code's mod changes in an install. */
export const modLevers = (savedTokens: number): Record<string, Setup> => ({
  schemas: { fixedTokens: (recorded) => recorded - savedTokens },
  folding: { folding: "all" },
  warming: { warming: hostWarmingRequests },
});

export const together = (levers: Record<string, Setup>): Setup => Object.assign({}, ...Object.values(levers));
