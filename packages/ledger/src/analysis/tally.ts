import type { ModelProfile } from "../policy.js";
import { modelProfile, type PriceOverrides } from "../prices.js";
import type { TranscriptReplay } from "../replay/replay.js";
import { CacheWatcher } from "../rounds/cache.js";
import { type Opening, type RoundSink, sum } from "../rounds/round.js";
import { inputTokensOf } from "../usage.js";
import { CarriedMeter, CarriedTotals } from "./carried.js";
import { addFindings, type Findings, noFindings } from "./findings.js";
import { noSpending, type Spending, spend } from "./spending.js";

interface Thread {
  file: string;
  subagent: boolean;
  stage?: string;
  role?: string;
}

/** A conversation's context size at each request. */
export interface Curve extends Thread {
  startedAt: number | undefined;
  inputTokens: number;
  recorded: number[];
  /** As replayed in the harness. Empty for DevFlow's own journals. */
  replayed: number[];
  /** The places of the requests that follow a compaction or rollover. */
  restarts: number[];
}

/** What the recorded requests add up to, over any number of conversations. */
export class Tally {
  readonly total: Spending = noSpending();
  readonly subagents: Spending = noSpending();
  readonly models: Map<string, Spending> = new Map();
  readonly stages: Map<string, Spending> = new Map();
  readonly carried: CarriedTotals = new CarriedTotals();
  readonly findings: Findings = noFindings();
  curves: Curve[] = [];
  copiedRequests = 0;
  readonly #profiles = new Map<string, ModelProfile>();
  readonly #prices: PriceOverrides | undefined;
  readonly #curveLimit: number;

  constructor(prices: PriceOverrides | undefined, curveLimit: number) {
    this.#prices = prices;
    this.#curveLimit = curveLimit;
  }

  /** Takes one conversation's rounds, and adds its spending to `ofFile` too. */
  conversation(thread: Thread, opening: Opening, ofFile: Spending, replay: TranscriptReplay | undefined): RoundSink {
    const watcher = new CacheWatcher();
    const meter = new CarriedMeter(this.carried, opening);
    const arms = replay?.conversation(opening);
    const curve: Curve = { ...thread, startedAt: undefined, inputTokens: 0, recorded: [], replayed: [], restarts: [] };
    const totals = [this.total, ofFile];
    if (thread.subagent) totals.push(this.subagents);
    if (thread.stage) totals.push(entryOf(this.stages, thread.stage, noSpending));

    return {
      add: (round) => {
        const profile = entryOf(this.#profiles, round.model, () => modelProfile(round.model, this.#prices));
        const writtenTokens =
          round.textTokens + round.reasoningTokens + sum(round.calls, (call) => call.argumentTokens);
        const step = { round, profile, cache: watcher.observe(round, profile), writtenTokens };
        meter.add(round);
        const replayed = arms?.add(step);
        if (round.copied) {
          this.copiedRequests++;
          return;
        }
        for (const total of [...totals, entryOf(this.models, round.model, noSpending)])
          spend(total, round.usage, profile.price);
        addFindings(this.findings, step);
        if (this.#curveLimit === 0) return;
        if (round.restarted) curve.restarts.push(curve.recorded.length);
        if (replayed !== undefined) curve.replayed.push(Math.round(replayed));
        curve.recorded.push(inputTokensOf(round.usage));
        curve.inputTokens += inputTokensOf(round.usage);
        curve.startedAt ??= round.time;
      },
      end: () => {
        meter.end();
        arms?.end();
        if (curve.inputTokens === 0) return;
        this.curves = [...this.curves, curve].sort((a, b) => b.inputTokens - a.inputTokens).slice(0, this.#curveLimit);
      },
    };
  }
}

function entryOf<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const value = create();
  map.set(key, value);
  return value;
}
