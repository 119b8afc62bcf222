import { DevflowError, inputError, messageOf } from "@devflow/core/errors";
import type { PriceOverrides } from "../prices.js";
import { type Experiment, Replay, type ReplayResult, type TranscriptReplay } from "../replay/replay.js";
import type { HostInstall } from "../replay/setup.js";
import { findFiles } from "../transcripts/find.js";
import { readTranscript } from "../transcripts/read.js";
import { devflowReader } from "../transcripts/readers/devflow.js";
import { BUILT_IN_READERS } from "../transcripts/readers/index.js";
import type { TranscriptEvent, TranscriptReader } from "../transcripts/readers/types.js";
import type { CommandClassifier } from "./calls.js";
import type { CarriedItem } from "./carried.js";
import type { Findings } from "./findings.js";
import { RoundBuilder } from "./round-builder.js";
import { noSpending, type Spending } from "./spending.js";
import { type Curve, Tally } from "./tally.js";
import { Threads } from "./threads.js";

export interface AnalyzeOptions {
  /** Asked before the built-in readers. */
  readers?: TranscriptReader[];
  prices?: PriceOverrides;
  /** Without it, no shell command counts as a read, search or check. */
  classify?: CommandClassifier;
  /** Hides credentials in the commands and file names that are listed. */
  mask?: (text: string) => string;
  /** Also replay `devflow init` in a host. */
  host?: HostInstall;
  experiments?: Record<string, Experiment>;
  /** How many of the heaviest items to list. 20 by default. */
  top?: number;
  /** For how many of the heaviest conversations to keep each request's size. None by default. */
  curves?: number;
}

export interface TranscriptSummary extends Pick<Spending, "requests" | "inputTokens" | "outputTokens" | "cost"> {
  file: string;
  format: string;
  /** Absent for DevFlow's own journals, which are not replayed. */
  replay?: { inputSaved: number; costSaved: number };
}

export interface Analysis extends Spending, Findings {
  transcripts: TranscriptSummary[];
  /** The part of the totals that subagents spent. */
  subagents: Spending;
  models: Record<string, Spending>;
  stages: Record<string, Spending>;
  /** The recorded input, shared out by kind. */
  kinds: CarriedItem[];
  heaviest: CarriedItem[];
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
    /** What was read before the fault is counted. */
    unreadable: { file: string; reason: string }[];
  };
  replay: ReplayResult;
  curves: Curve[];
}

/** Totals, findings and replayed savings for transcript files and folders, in one streaming pass. */
export async function analyze(paths: string[], options: AnalyzeOptions = {}): Promise<Analysis> {
  const readers = [...(options.readers ?? []), ...BUILT_IN_READERS];
  const tally = new Tally(options.prices, options.curves ?? 0);
  const replay = new Replay(options.host, options.experiments);
  const { mask = (text) => text } = options;
  const counted = new Set<number>();
  const transcripts: TranscriptSummary[] = [];
  const skipped: Analysis["skipped"] = {
    tornLines: 0,
    unknownLines: 0,
    unmeteredResponses: 0,
    copiedRequests: 0,
    otherFiles: 0,
    emptyFiles: 0,
    unreadable: [],
  };

  for (const [file, named] of await findFiles(paths)) {
    const spending = noSpending();
    let format: string | undefined;
    let replayed: TranscriptReplay | undefined;
    const threads = new Threads(
      ({ subagent, stage, role }) =>
        new RoundBuilder({
          classify: options.classify,
          mask,
          counted,
          onUnmetered: () => skipped.unmeteredResponses++,
          begin: (opening) => tally.conversation({ file, subagent, stage, role }, opening, spending, replayed),
        }),
    );
    const begin = (name: string): ((event: TranscriptEvent) => void) => {
      format = name;
      replayed = name === devflowReader.name ? undefined : replay.transcript(name);
      return (event) => threads.add(event);
    };

    try {
      const lines = await readTranscript(file, readers, begin);
      if (lines === "unknown-format" && named) {
        const formats = readers.map(({ name }) => name).join(", ");
        throw inputError(
          lines,
          `it is no transcript. Expected UTF-8 text with a JSON object on each line, from one of: ${formats}.`,
        );
      }
      if (lines === "unknown-format") skipped.otherFiles++;
      else if (lines === "no-conversation") skipped.emptyFiles++;
      else {
        skipped.tornLines += lines.torn;
        skipped.unknownLines += lines.unknown;
      }
    } catch (error) {
      if (named && (format === undefined || error instanceof DevflowError)) {
        throw inputError(
          error instanceof DevflowError ? error.code : "unreadable",
          `Cannot read ${file}: ${messageOf(error)}`,
          error,
        );
      }
      skipped.unreadable.push({ file, reason: messageOf(error) });
    }

    threads.end();
    const { requests, inputTokens, outputTokens, cost } = spending;
    if (format !== undefined)
      transcripts.push({ file, format, requests, inputTokens, outputTokens, cost, replay: replayed?.end() });
  }

  return {
    ...tally.total,
    replay: replay.result(),
    subagents: tally.subagents,
    models: Object.fromEntries(tally.models),
    stages: Object.fromEntries(tally.stages),
    kinds: [...tally.carried.byKind.values()].sort((a, b) => b.carriedTokens - a.carriedTokens).map(rounded),
    heaviest: tally.carried
      .heaviest(options.top ?? 20)
      .map((item) => rounded({ ...item, subject: mask(item.subject) })),
    ...tally.findings,
    skipped: { ...skipped, copiedRequests: tally.copiedRequests },
    transcripts,
    curves: tally.curves,
  };
}

const rounded = (item: CarriedItem): CarriedItem => ({
  ...item,
  tokens: Math.round(item.tokens),
  carriedTokens: Math.round(item.carriedTokens),
});
