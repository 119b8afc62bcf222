import { standardModel } from "../fast-mode.js";
import type { ModelProfile } from "../policy.js";
import type { TranscriptReplay } from "../replay/replay.js";
import { CacheWatcher } from "../rounds/cache.js";
import { type About, type Opening, type Round, type RoundSink, sum } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";
import { AvoidableMeter, AvoidableTotals } from "./avoidable.js";
import { CarriedMeter, CarriedTotals } from "./carried.js";
import { addFindings, type Findings, noFindings } from "./findings.js";
import { noSpending, type Spending, spend } from "./spending.js";

const KEPT_JUMPS = 5;

interface Thread {
  file: string;
  subagent: boolean;
  stage?: string;
  role?: string;
}

/** A conversation's context size at each request. */
export interface Curve extends Thread {
  session: string;
  startedAt: number | undefined;
  inputTokens: number;
  recorded: number[];
  /** As replayed in the harness. Empty for DevFlow's own journals. */
  replayed: number[];
  /** The places of the requests that follow a compaction or rollover. */
  restarts: number[];
  /** The largest rises: the place of the request, and the largest thing that entered before it. */
  jumps: { at: number; tokens: number; cause: string }[];
}

export interface Conversation extends Curve, Pick<About, "cwd" | "title"> {
  dollarsPerToken: number;
  hasDevflow: boolean;
  /** For each day, in local time, and model. */
  bills: { day: string; model: string; spending: Spending }[];
}

/** What the recorded requests of one file add up to. */
export class Tally {
  readonly conversations: Conversation[] = [];
  readonly carried: CarriedTotals = new CarriedTotals();
  readonly avoidable: AvoidableTotals = new AvoidableTotals();
  readonly findings: Findings = noFindings();
  readonly calledServers: Set<string> = new Set();
  readonly #profileOf: (model: string) => ModelProfile;

  constructor(profileOf: (model: string) => ModelProfile) {
    this.#profileOf = profileOf;
  }

  /** Takes one conversation's rounds. */
  conversation(thread: Thread, format: string, opening: Opening, about: About, replay?: TranscriptReplay): RoundSink {
    const watcher = new CacheWatcher();
    const meter = new CarriedMeter(this.carried, opening);
    const avoidable = new AvoidableMeter(this.avoidable, format === "claude-code" && !thread.subagent);
    const arms = replay?.conversation(opening);
    const own = newConversation(thread);
    let previous: Round | undefined;

    return {
      add: (round) => {
        const profile = this.#profileOf(round.model);
        const writtenTokens =
          round.textTokens + round.reasoningTokens + sum(round.calls, (call) => call.argumentTokens);
        const step = { round, profile, cache: watcher.observe(round, profile), writtenTokens };
        own.hasDevflow ||= about.servers.some(({ name }) => name === "devflow");
        meter.add(round);
        avoidable.add(step, about, this.#profileOf(standardModel(round.model)));
        const replayed = arms?.add(step);
        if (!round.copied) {
          this.#bill(own, round);
          addFindings(this.findings, step);
          if (replayed !== undefined) own.replayed.push(Math.round(replayed));
          extendCurve(own, round, previous);
          // History copied from another session comes under that one's id.
          own.session ||= about.session;
        }
        previous = round;
      },
      end: () => {
        meter.end();
        avoidable.end();
        arms?.end();
        for (const name of about.calledServers) this.calledServers.add(name);
        if (own.inputTokens === 0) return;
        const hasDevflow = own.hasDevflow || about.calledServers.has("devflow");
        const { cwd, title } = about;
        this.conversations.push({ ...own, cwd, title, hasDevflow, dollarsPerToken: avoidable.dollarsPerToken });
      },
    };
  }

  #bill({ bills }: Conversation, round: Round): void {
    const day = dayOf(round.time);
    for (const { model, usage } of [round, ...round.extra]) {
      let bill = bills.findLast((known) => known.day === day && known.model === model);
      if (!bill) {
        bill = { day, model, spending: noSpending() };
        bills.push(bill);
      }
      spend(bill.spending, usage, this.#profileOf(model).price);
    }
    for (const tokens of round.extra.map(({ usage }) => inputTokensOf(usage)))
      this.carried.add({ kind: "subagent", subject: "", count: 1, tokens, carriedTokens: tokens });
  }
}

const newConversation = (thread: Thread): Conversation => ({
  ...thread,
  session: "",
  cwd: "",
  title: "",
  startedAt: undefined,
  inputTokens: 0,
  dollarsPerToken: 0,
  hasDevflow: false,
  recorded: [],
  replayed: [],
  restarts: [],
  jumps: [],
  bills: [],
});

function dayOf(time: number | undefined): string {
  const date = new Date(time ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return "undated";
  const twoDigits = (value: number): string => String(value).padStart(2, "0");
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

function extendCurve(curve: Curve, round: Round, previous: Round | undefined): void {
  const [at, input] = [curve.recorded.length, inputTokensOf(round.usage)];
  const tokens = previous ? input - inputTokensOf(previous.usage) : 0;
  if (previous && tokens > (curve.jumps[KEPT_JUMPS - 1]?.tokens ?? 0)) {
    const jump = { at, tokens, cause: largestPart(previous) };
    curve.jumps = [...curve.jumps, jump].sort((a, b) => b.tokens - a.tokens).slice(0, KEPT_JUMPS);
  }
  if (round.restarted) curve.restarts.push(at);
  curve.recorded.push(input);
  curve.inputTokens += input;
  curve.startedAt ??= round.time;
}

function largestPart(round: Round): string {
  const parts: [string, number][] = [
    ["your message", round.userTokens],
    ["the model's reply", round.textTokens + round.reasoningTokens],
    ["text added by the host", round.hostTokens],
    ...round.calls.map((call): [string, number] => [call.subject, call.argumentTokens + call.resultTokens]),
  ];
  return Buffer.from(parts.reduce((largest, part) => (part[1] > largest[1] ? part : largest))[0]).toString();
}
