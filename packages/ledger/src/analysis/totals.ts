import { type InstallSaving, Replay, type ReplayResult } from "../replay/replay.js";
import { type Avoidable, AvoidableTotals } from "./avoidable.js";
import { type CarriedItem, CarriedTotals } from "./carried.js";
import type { FileResult, PackedItem } from "./file-result.js";
import { type Findings, noFindings } from "./findings.js";
import { type Group, Groups } from "./groups.js";
import type { AnalyzeOptions } from "./options.js";
import { addSpending, knownCostOf, noSpending, type Spending } from "./spending.js";
import { addFigures, entryOf } from "./sums.js";
import type { Curve } from "./tally.js";

export interface TranscriptSummary extends Pick<Spending, "requests" | "inputTokens" | "outputTokens" | "cost"> {
  file: string;
  format: string;
  /** Absent for DevFlow's own journals, which are not replayed. */
  replay?: { inputSaved: number; costSaved: number };
  /** The session that it begins with. */
  session?: string;
  /** Dollars that `devflow init` would have saved. Absent for a host that it does not support. */
  install?: InstallSaving;
}

export interface Analysis extends Spending, Findings {
  transcripts: TranscriptSummary[];
  /** The spending in the grouping that was asked for, dearest first. */
  groups: Group[];
  /** The same in every grouping. */
  by: ReturnType<Groups["result"]>;
  /** The part of the totals that subagents spent. */
  subagents: Spending;
  models: Record<string, Spending>;
  stages: Record<string, Spending>;
  /** The recorded input, shared out by kind. */
  kinds: CarriedItem[];
  heaviest: CarriedItem[];
  /** Only what would have saved money, most first. */
  avoidable: Avoidable[];
  skipped: {
    tornLines: number;
    unknownLines: number;
    /** Recorded with no usage, as a failed or interrupted request is. */
    unmeteredResponses: number;
    /** Counted once already, in the transcript that a session was resumed or forked from. */
    copiedRequests: number;
    /** Found in a folder, but in no known format. */
    otherFiles: number;
    /** With no conversation: nothing at all, or only a host's bookkeeping. */
    emptyFiles: number;
    /** Files whose requests all lie outside the period. */
    outsidePeriod: number;
    /** What was read before the fault is counted. */
    unreadable: { file: string; reason: string }[];
  };
  replay: ReplayResult;
  curves: Curve[];
}

const unpack = ([kind, subject, count, tokens, carriedTokens]: PackedItem): CarriedItem => ({
  kind,
  subject,
  count,
  tokens,
  carriedTokens,
});

const rounded = (item: CarriedItem): CarriedItem => ({
  ...item,
  tokens: Math.round(item.tokens),
  carriedTokens: Math.round(item.carriedTokens),
});

/** Adds up the files' results. Text is masked again, since a kept result knows only the secrets of its day. */
export function addUp(results: [file: string, FileResult][], outsidePeriod: number, options: AnalyzeOptions): Analysis {
  const { mask = (text) => text, top = 20, curves: curveLimit = 0 } = options;
  const [total, subagents, findings] = [noSpending(), noSpending(), noFindings()];
  const [models, stages] = [new Map<string, Spending>(), new Map<string, Spending>()];
  const [carried, avoidable, groups] = [new CarriedTotals(), new AvoidableTotals(), new Groups()];
  const replay = new Replay(options.host, options.experiments);
  const skipped = {
    tornLines: 0,
    unknownLines: 0,
    unmeteredResponses: 0,
    copiedRequests: 0,
    otherFiles: 0,
    emptyFiles: 0,
  };
  const transcripts: TranscriptSummary[] = [];
  const curves: Curve[] = [];

  for (const [file, result] of results) {
    const { format, outcomes } = result;
    addFigures(skipped, result.skipped);
    if (format === undefined) continue;
    addFigures(findings, result.findings);
    for (const item of result.kinds) carried.addKind(unpack(item));
    for (const item of result.subjects) carried.addSubject(unpack(item));
    for (const item of result.avoidable) avoidable.add(item);
    const own = noSpending();
    let firstSession: string | undefined;
    for (const conversation of result.conversations) {
      const { bills, cwd, title, dollarsPerToken: _, hasDevflow: __, ...curve } = conversation;
      const session = groups.add({ ...conversation, cwd: mask(cwd), title: mask(title) }, format);
      firstSession ??= session;
      if (curveLimit > 0)
        curves.push({ ...curve, session, jumps: curve.jumps.map((jump) => ({ ...jump, cause: mask(jump.cause) })) });
      for (const { model, spending } of bills) {
        addSpending(own, spending);
        addSpending(entryOf(models, model, noSpending), spending);
        if (curve.subagent) addSpending(subagents, spending);
        if (curve.stage) addSpending(entryOf(stages, curve.stage, noSpending), spending);
      }
    }
    addSpending(total, own);
    const { requests, inputTokens, outputTokens, cost } = own;
    const saved = outcomes && replay.add(outcomes, knownCostOf(own));
    const install = outcomes && replay.installSaving(outcomes, knownCostOf(own));
    transcripts.push({
      file,
      format,
      requests,
      inputTokens,
      outputTokens,
      cost,
      replay: saved,
      session: firstSession,
      install,
    });
  }

  const called = new Set(results.flatMap(([, result]) => result.calledServers));
  const by = groups.result();
  return {
    ...total,
    groups: by[options.by ?? "project"],
    by,
    replay: replay.result(),
    subagents,
    models: Object.fromEntries(models),
    stages: Object.fromEntries(stages),
    kinds: [...carried.byKind.values()].sort((a, b) => b.carriedTokens - a.carriedTokens).map(rounded),
    heaviest: carried.heaviest(top).map((item) => rounded({ ...item, subject: mask(item.subject) })),
    avoidable: avoidable
      .list()
      .filter(({ kind, name, dollars }) => dollars > 0 && !(kind === "unusedServer" && called.has(name)))
      .map((item) => ({ ...item, name: mask(item.name) })),
    ...findings,
    skipped: {
      ...skipped,
      outsidePeriod,
      unreadable: results.flatMap(([file, { fault }]) => (fault ? { file, reason: fault.message } : [])),
    },
    transcripts,
    curves: curves.sort((a, b) => b.inputTokens - a.inputTokens).slice(0, curveLimit),
  };
}
