import { type Opening, sum } from "../rounds/round.js";
import { Arm } from "./arm.js";
import { noOutcome, type Outcome, type Step } from "./bill.js";
import { addOutcome, dollarsSaved, type Saving, Scoreboard, savedShare } from "./scoreboard.js";
import { HARNESS_LEVERS, type HostInstall, hostLevers, type Setup, together } from "./setup.js";

/** A set-up to replay, on every format unless it names some. */
export interface Experiment {
  setup: Setup;
  formats?: string[];
}

export interface LeverSavings extends Saving {
  /** Each lever alone. They overlap, so they do not add up. */
  levers: Record<string, Saving>;
}

/** The top-level figures are the harness's, with all its levers on. */
export interface ReplayResult extends LeverSavings {
  /** `devflow init` in a host, on the transcripts of hosts that it supports. */
  host?: LeverSavings;
  experiments: Record<string, Saving>;
  /** What the recording costs under replay's cache model: set it beside the recorded cost to judge the model. */
  baselineCost: number;
}

/** The hosts that `devflow init` supports. */
export const INSTALLABLE_FORMATS: string[] = ["claude-code", "codebuddy", "codex"];

interface Lane extends Experiment {
  scoreboard: Scoreboard;
}

const laneOf = (experiment: Experiment): Lane => ({ ...experiment, scoreboard: new Scoreboard() });

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

class LeverLanes {
  readonly all: Lane;
  readonly #alone: Record<string, Lane>;

  constructor(levers: Record<string, Setup>, formats?: string[]) {
    this.all = laneOf({ setup: together(levers), formats });
    this.#alone = mapValues(levers, (setup) => laneOf({ setup, formats }));
  }

  lanes(): Lane[] {
    return [this.all, ...Object.values(this.#alone)];
  }

  savings(): LeverSavings {
    return { ...this.all.scoreboard.saving(), levers: mapValues(this.#alone, (lane) => lane.scoreboard.saving()) };
  }
}

export interface TranscriptReplay {
  /** `add` returns the size of the harness's context at that round. */
  conversation(opening: Opening): { add(step: Step): number | undefined; end(): void };
  outcomes: Outcomes;
}

/** One transcript as recorded, and under each set-up. Null where a set-up is not for its format. */
export interface Outcomes {
  baseline: Outcome;
  lanes: (Outcome | null)[];
}

export type InstallSaving = Record<"whole" | "withoutCompaction", number>;

/** Replays transcripts under every set-up at once, in a single pass. */
export class Replay {
  readonly #harness = new LeverLanes(HARNESS_LEVERS);
  readonly #host: LeverLanes | undefined;
  readonly #experiments: Record<string, Lane>;
  #baselineCost = 0;

  constructor(host: HostInstall | undefined, experiments: Record<string, Experiment> = {}) {
    this.#host = host && new LeverLanes(hostLevers(host), INSTALLABLE_FORMATS);
    this.#experiments = mapValues(experiments, laneOf);
  }

  get #lanes(): Lane[] {
    return [...this.#harness.lanes(), ...(this.#host?.lanes() ?? []), ...Object.values(this.#experiments)];
  }

  transcript(format: string): TranscriptReplay {
    const baseline = noOutcome();
    const runs = this.#lanes.map(({ setup, formats }) => ({
      setup,
      outcome: (formats?.includes(format) ?? true) ? noOutcome() : null,
    }));
    return {
      outcomes: { baseline, lanes: runs.map(({ outcome }) => outcome) },
      conversation: (opening) => {
        const arms = [...runs, { setup: {}, outcome: baseline }].flatMap(({ setup, outcome }) =>
          outcome ? { arm: new Arm(setup, opening, format), outcome } : [],
        );
        return {
          add: (step) => arms.map(({ arm }) => arm.add(step))[0],
          end: () => {
            for (const { arm, outcome } of arms) addOutcome(outcome, arm.end());
          },
        };
      },
    };
  }

  /** What an install would have saved on a transcript that was billed `dollars`, with and without earlier compaction. */
  installSaving({ baseline, lanes }: Outcomes, dollars: number): InstallSaving | undefined {
    const all = this.#lanes;
    const [whole, ...levers] = (this.#host?.lanes() ?? []).map((lane) => ({
      compacts: lane.setup.restart !== undefined,
      outcome: lanes[all.indexOf(lane)],
    }));
    if (!whole?.outcome) return undefined;
    const saved = ({ outcome }: typeof whole): number => dollarsSaved(baseline, outcome ?? baseline, dollars);
    return { whole: saved(whole), withoutCompaction: sum(levers, (lever) => (lever.compacts ? 0 : saved(lever))) };
  }

  /** Scores a transcript that was billed `dollars`, and returns what the harness would have saved on it. */
  add({ baseline, lanes }: Outcomes, dollars: number): { inputSaved: number; costSaved: number } {
    for (const [at, { scoreboard }] of this.#lanes.entries()) {
      const outcome = lanes[at];
      if (outcome && baseline.requests > 0) scoreboard.add(baseline, outcome, dollars);
    }
    this.#baselineCost += baseline.cost;
    const harness = lanes[0] ?? baseline;
    return {
      inputSaved: savedShare(baseline.inputTokens, harness.inputTokens),
      costSaved: savedShare(baseline.cost, harness.cost),
    };
  }

  result(): ReplayResult {
    return {
      ...this.#harness.savings(),
      host: this.#host?.savings(),
      experiments: mapValues(this.#experiments, (lane) => lane.scoreboard.saving()),
      baselineCost: this.#baselineCost,
    };
  }
}
