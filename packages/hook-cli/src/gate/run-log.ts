import { rmSync } from "node:fs";
import type { EditRun, GateVerdict } from "../gate-policy.js";
import { appendRecord, latestRecords } from "../records.js";
import { conversationFile, digest } from "../state.js";
import type { EventContext, Round } from "../types.js";

interface Entry {
  turn?: string;
  round?: string;
  verdict?: GateVerdict;
  /** Of a denied call: its id, and a digest of its input. */
  call?: string;
  input?: string;
  /** The round is over. An entry with no round marks the end of a run. */
  ended?: boolean;
  /** In the mark that ends a run: the denials since the last `replace_batch`. */
  unheeded?: number;
}

interface Call {
  call: string;
  input: unknown;
}

const MAX_LOG_BYTES = 256 * 1024;

const logFile = (context: EventContext): string => conversationFile(context, "gate.jsonl");

const readLog = (context: EventContext): Entry[] => [...latestRecords(logFile(context), "", MAX_LOG_BYTES)].reverse();

const isEntry = ({ round, ended }: Entry): boolean => Boolean(round || ended);

const isEditsOnly = ({ calls }: Round): boolean => calls.every(({ kind }) => kind === "edit");

export function forgetRun(context: EventContext): void {
  rmSync(logFile(context), { force: true });
}

/** Where the current round stands in a run of edits. The log is only appended to, so concurrent hooks need no lock. */
export class RunLog {
  readonly run: EditRun;
  /** Denied rounds since the agent last used `replace_batch`, in this run or before. */
  readonly unheeded: number;
  /** Whether the host is known to tell one round from the next. */
  readonly seesRounds: boolean;
  /** The log holds something that no hook wrote, so it is not known what this round's other calls were told. */
  readonly isDamaged: boolean;
  readonly #context: EventContext;
  readonly #round: string;
  #entries: Entry[];

  constructor(context: EventContext, rounds: Round[] | undefined, call?: Call) {
    this.#context = context;
    const stored = readLog(context);
    this.isDamaged = !stored.every(isEntry);
    this.#entries = this.#ofTurn(stored);
    const run = rounds ? runOf(rounds) : loggedRun(this.#entries, call);
    this.#round = run.at(-1) ?? "";
    const denied = new Set(this.#entries.flatMap(({ round, verdict }) => (verdict === "deny" ? [round] : [])));
    this.run = { round: run.length, denials: run.slice(0, -1).filter((id) => denied.has(id)).length };
    this.unheeded = denied.size + (this.#entries[0]?.unheeded ?? 0);
    this.seesRounds = rounds !== undefined || this.#entries.some(({ ended }) => ended);
  }

  /** What the round's first call was told. The others are told the same. */
  get verdict(): GateVerdict | undefined {
    return this.#entries.find(({ round, verdict }) => round === this.#round && verdict)?.verdict;
  }

  /** Proposes a verdict for the round, and returns the one that holds. */
  settle(proposed: GateVerdict, { call, input }: Call): GateVerdict {
    const verdict = this.verdict ?? proposed;
    if (verdict === "deny" || !this.verdict) {
      this.#append({ round: this.#round, verdict, ...(verdict === "deny" && { call, input: digest(input) }) });
      this.#entries = this.#ofTurn(readLog(this.#context));
    }
    return this.verdict ?? "allow";
  }

  endRound(editsOnly: boolean): void {
    if (editsOnly) this.#append({ round: this.#round, ended: true });
    else if (this.isDamaged || this.#entries.length !== 1 || this.#entries[0]?.round) {
      forgetRun(this.#context);
      this.#append({ ended: true, unheeded: this.unheeded });
    }
  }

  #append(entry: Entry): void {
    appendRecord(logFile(this.#context), { turn: this.#context.turn, ...entry });
  }

  #ofTurn(entries: Entry[]): Entry[] {
    return entries.filter((entry) => entry.turn === this.#context.turn && isEntry(entry));
  }
}

/** The ids of the run's rounds, ending with the current one. */
function runOf(rounds: Round[]): string[] {
  const start = rounds.slice(0, -1).findLastIndex((round) => !isEditsOnly(round)) + 1;
  return rounds.slice(start).map(({ id }) => id);
}

function loggedRun(entries: Entry[], current?: Call): string[] {
  const ids = [...new Set(entries.flatMap(({ round }) => round ?? []))];
  const last = entries.filter(({ round }) => round === ids.at(-1));
  // A denied call that comes again is in a new round, even if the host never said that the last one ended.
  const isResent = ({ call, input }: Entry): boolean =>
    !!current && !!input && (call !== current.call || !call) && input === digest(current.input);
  const isOpen = ids.length > 0 && !last.some((entry) => entry.ended || isResent(entry));
  return isOpen ? ids : [...ids, String(ids.length + 1)];
}
