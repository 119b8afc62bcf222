import type { HostConversationSize } from "../compaction.js";
import {
  idleLimitMs,
  REREAD_SHARE,
  ROLLOVER_CHARGES,
  shouldHandOffBeforeWait,
  WARMING_OUTPUT_TOKENS,
} from "../policy.js";
import { type Opening, type RecordedCall, type Round, sum } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";
import { Bill, type Outcome, type Step } from "./bill.js";
import { GateRun } from "./gate-run.js";
import type { Restart, Setup } from "./setup.js";
import { View } from "./view.js";

/** A pointer to an earlier read, or a batch's reply. */
const ONE_LINE_TOKENS = 40;
/** The router leaves small output alone. Of the rest, replay takes off only what it does of a failing run. */
const FOLDING = { fromTokens: 600, keptShare: 0.7 };

/** A "yes" is carried with the proposal that it answered. */
const SHORT_ANSWER = { tokens: 50, proposalTokens: 500 };

const SHORT_PAUSE_MS = 30 * 60_000;

/** Runs one conversation again under one set-up, a round at a time. The model is taken to act as recorded. */
export class Arm {
  readonly #setup: Setup;
  readonly #format: string;
  readonly #bill: Bill;
  readonly #view: View;
  readonly #gate: GateRun | undefined;
  readonly #recordedFixed: number;
  readonly #fixedTokens: number;
  #historyTokens: number;
  #userTokens: number;
  #startTokens: number;
  /** Due before the next round. Undefined unless a restart has just happened. */
  #rereadTokens: number | undefined;
  #refilledTokens = 0;
  /** It has restarted on its own since the recording last did. */
  #ahead = false;
  /** Also true of a restart that is not billed, such as one before the period. */
  #hasRestarted = false;
  #hasEdited = false;
  #previous: Step | undefined;
  #lastInput = 0;
  /** After a short pause. Until then the mod keeps the cache only within a turn. */
  #wentOn = false;

  constructor(setup: Setup, opening: Opening, format: string) {
    this.#format = format;
    this.#setup = setup;
    this.#bill = new Bill(setup.ownCache ?? false);
    this.#view = new View(setup.restart?.keptRounds ?? 0);
    this.#gate = setup.gate && new GateRun(setup.gate);
    this.#recordedFixed = opening.fixedTokens;
    this.#fixedTokens = setup.fixedTokens?.(opening.fixedTokens) ?? opening.fixedTokens;
    this.#historyTokens = opening.userTokens + opening.earlierTokens;
    this.#userTokens = opening.userTokens;
    this.#startTokens = this.#fixedTokens + opening.userTokens;
  }

  /** Returns the size of the context that the round is answered from. */
  add(step: Step): number {
    const { round } = step;
    const { restart, merges } = this.#setup;
    // A miss that no pause explains may befall any set-up, and costs each the same share of its context.
    if (step.cache.broken?.cause === "changed") {
      this.#bill.keepPrefix((this.#contextTokens * round.usage.cacheRead) / inputTokensOf(round.usage));
    }
    if (round.time !== undefined) this.#keepWarm(round.time);
    if (restart) this.#restartIfDue(restart, step);
    if (round.restarted) this.#followRecordedRestart(round);

    const gated = this.#gate?.next(round);
    const fresh = this.#rereadTokens !== undefined || round.restarted;
    const reread = restart !== undefined && this.#reread(step);
    const mergeable = gated === "batched" || (round.merge !== undefined && merges?.includes(round.merge) === true);
    const merged = mergeable && !fresh && !reread && this.#previous !== undefined;
    if (gated === "denied") this.#deny(step);

    // One loop, as this runs for every set-up at every round.
    const calls: RecordedCall[] = [];
    let unsent = 0;
    let shown = round.textTokens;
    for (const recorded of round.calls) {
      if (recorded.kind === "todo" && merges?.includes("todo")) {
        unsent += recorded.argumentTokens;
        continue;
      }
      const call = this.#shape(recorded, gated === "batched" || gated === "denied");
      calls.push(call);
      shown += call.argumentTokens + call.resultTokens;
      this.#hasEdited ||= call.kind === "edit";
    }
    const output = Math.max(0, outputOf(step) - unsent);
    const input = this.#contextTokens;
    if (merged) this.#bill.chargeOutput(step, output);
    else this.#bill.charge(step, input, output);

    const nudge = gated === "nudged" ? (this.#setup.gate?.nudgeTokens ?? 0) : 0;
    this.#historyTokens += shown + round.reasoningTokens + round.userTokens + round.hostTokens + nudge;
    this.#userTokens += round.userTokens;
    if (round.userTokens > 0 && round.userTokens <= SHORT_ANSWER.tokens) {
      this.#userTokens += Math.min(round.textTokens, SHORT_ANSWER.proposalTokens);
    }
    this.#shrink(step);
    if (restart || this.#setup.pointers) this.#view.addRound(shown, calls, merged);
    this.#previous = step;
    this.#lastInput = input;
    return input;
  }

  end(): Outcome {
    const { restart } = this.#setup;
    // Nobody knew that the user would not come back.
    if (restart) this.#handOffIfIdle(restart, Number.POSITIVE_INFINITY);
    // Nor is it known when the host was closed.
    this.#keepWarm(Number.POSITIVE_INFINITY);
    return this.#bill.outcome;
  }

  get #contextTokens(): number {
    return this.#fixedTokens + this.#historyTokens;
  }

  #size({ profile, cache }: Step): HostConversationSize {
    return {
      profile,
      longCache: cache.long,
      contextTokens: this.#contextTokens,
      startTokens: this.#startTokens,
      requests: this.#bill.sinceRestart,
      refilledTokens: this.#refilledTokens,
    };
  }

  #keepWarm(until: number): void {
    const last = this.#previous;
    const { warming } = this.#setup;
    if (!warming || last?.round.time === undefined || last.cache.long) return;
    const everyMs = idleLimitMs(last.profile);
    const mayGoOn = last.round.calls.length > 0 || this.#wentOn;
    const allowed = mayGoOn ? warming(last.profile, this.#lastInput) : 0;
    this.#wentOn ||= until - last.round.time > everyMs && until - last.round.time < SHORT_PAUSE_MS;
    for (let sent = 1; sent <= allowed && last.round.time + sent * everyMs < until; sent++) {
      this.#bill.charge(last, this.#lastInput, WARMING_OUTPUT_TOKENS, last.round.time + sent * everyMs);
      // It is no sign that the conversation will last.
      this.#bill.sinceRestart--;
    }
  }

  #restartIfDue(restart: Restart, step: Step): void {
    const before = this.#previous?.round.time;
    if (before !== undefined && step.round.time !== undefined) this.#handOffIfIdle(restart, step.round.time - before);
    if (restart.due(this.#size(step), this.#format)) this.#restart(restart, step, step.round.time);
  }

  /** A timer runs while the agent waits for the user. When it fires, the rest of the wait is not known. */
  #handOffIfIdle(restart: Restart, idleMs: number): void {
    const last = this.#previous;
    if (!restart.beforeWaits || !last || last.round.calls.length > 0) return;
    const limitMs = idleLimitMs(last.profile);
    if (idleMs <= limitMs) return;
    const size = { ...this.#size(last), waitMs: Number.POSITIVE_INFINITY };
    size.contextTokens -= last.round.userTokens;
    if (shouldHandOffBeforeWait(size)) this.#restart(restart, last, (last.round.time ?? 0) + limitMs);
  }

  #restart(restart: Restart, step: Step, time: number | undefined): void {
    const { keptTokens, droppedLookupTokens } = this.#view.restart();
    const asking = restart.askTokens === undefined ? 0 : restart.askTokens - Math.min(keptTokens, this.#historyTokens);
    this.#bill.charge(step, this.#contextTokens + asking, restart.summaryTokens, time);
    this.#bill.restart(this.#fixedTokens);
    if (restart.rewritesPrompt) this.#bill.keepSystemPrompt();
    if (!step.round.copied) this.#bill.outcome.restarts++;
    const userTokens = Math.min(this.#userTokens, restart.userTokens ?? Number.POSITIVE_INFINITY);
    const regionTokens = this.#hasEdited ? (restart.regionTokens ?? 0) : 0;
    this.#historyTokens = restart.summaryTokens + restart.addedTokens + regionTokens + userTokens + keptTokens;
    this.#startTokens = this.#contextTokens;
    this.#rereadTokens = (this.#rereadTokens ?? 0) + droppedLookupTokens * (restart.rereadShare ?? REREAD_SHARE);
    this.#ahead = true;
    this.#hasRestarted = true;
  }

  /** Transcripts do not record what a compaction costs, so it is free for any set-up that would have met it too. */
  #followRecordedRestart(round: Round): void {
    if (!this.#ahead) {
      this.#historyTokens = inputTokensOf(round.usage) - this.#recordedFixed;
      this.#startTokens = this.#contextTokens;
      this.#bill.restart(this.#fixedTokens);
      this.#view.restart();
    }
    this.#ahead = false;
  }

  /** Charges for fetching dropped text again, and says whether there was any. */
  #reread(step: Step): boolean {
    const { rereadRequests, rereadCallTokens } = ROLLOVER_CHARGES;
    const pending = this.#rereadTokens;
    const reads = pending === undefined ? [] : Array<number>(rereadRequests).fill(pending / rereadRequests);
    if (this.#hasRestarted) reads.push(...this.#view.missingReads(step.round.calls));
    for (const tokens of reads) {
      this.#bill.charge(step, this.#contextTokens, rereadCallTokens);
      this.#historyTokens += rereadCallTokens + tokens;
      this.#view.addLookups(tokens);
    }
    if (pending !== undefined) this.#refilledTokens = pending;
    this.#rereadTokens = undefined;
    return reads.length > 0;
  }

  /** The model writes the edits, is refused, and then writes them again. */
  #deny(step: Step): void {
    const { calls, copied } = step.round;
    const wasted = sum(calls, (call) => call.argumentTokens);
    this.#bill.charge(step, this.#contextTokens, wasted);
    this.#historyTokens += wasted + calls.length * (this.#setup.gate?.denialTokens ?? 0);
    if (!copied) this.#bill.outcome.denials++;
  }

  /** The call as this set-up would answer it. */
  #shape(call: RecordedCall, batched: boolean): RecordedCall {
    const { merges, pointers, folding } = this.#setup;

    const batchReply = call.kind === "edit" && !call.failed && (batched || merges?.includes("edit"));
    if (batchReply || (pointers && this.#view.hasRead(call))) {
      return { ...call, resultTokens: Math.min(call.resultTokens, ONE_LINE_TOKENS) };
    }
    const reached = folding === "all" || (folding === "passing" && !call.failed);
    const folds = reached && call.foldable && call.resultTokens > FOLDING.fromTokens;
    return folds ? { ...call, resultTokens: call.resultTokens * FOLDING.keptShare } : call;
  }

  /** A shorter history loses a like share of what the recording lost. */
  #shrink({ round, writtenTokens }: Step): void {
    if (round.shrinkTokens === 0) return;
    const added = writtenTokens + sum(round.calls, (call) => call.resultTokens) + round.userTokens + round.hostTokens;
    const recorded = inputTokensOf(round.usage) - this.#recordedFixed + added;
    this.#historyTokens -= round.shrinkTokens * (recorded > 0 ? Math.min(1, this.#historyTokens / recorded) : 1);
  }
}

/** Some hosts record only a response's opening output count. Taking that for the whole would flatter every saving. */
function outputOf({ round, writtenTokens }: Step): number {
  return round.usage.output < writtenTokens / 2 ? writtenTokens : round.usage.output;
}
