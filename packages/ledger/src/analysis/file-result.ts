import { hash } from "node:crypto";
import { DevflowError, messageOf } from "@devflow/core/errors";
import { recordedProfile } from "../fast-mode.js";
import type { ModelProfile } from "../policy.js";
import { type Outcomes, Replay, type TranscriptReplay } from "../replay/replay.js";
import { readTranscript } from "../transcripts/read.js";
import { BUILT_IN_READERS } from "../transcripts/readers/index.js";
import { inputTokensOf } from "../usage.js";
import type { Avoidable } from "./avoidable.js";
import type { CarriedItem, ItemKind } from "./carried.js";
import type { Draft } from "./draft.js";
import type { Findings } from "./findings.js";
import { isWithin, type Period, type ReadOptions } from "./options.js";
import { RoundBuilder } from "./round-builder.js";
import { entryOf } from "./sums.js";
import { type Conversation, Tally } from "./tally.js";
import { Threads } from "./threads.js";

export interface FileJob extends Period {
  file: string;
  /** Fingerprints of its requests that another file accounts for. */
  copied?: number[];
}

/** A `CarriedItem` in less room. */
export type PackedItem = [kind: ItemKind, subject: string, count: number, tokens: number, carriedTokens: number];

/** All that one file adds to an analysis. It is plain JSON, so that it can cross threads and be kept. */
export interface FileResult {
  format?: string;
  fault?: { code?: string; message: string };
  skipped: Record<
    "tornLines" | "unknownLines" | "unmeteredResponses" | "copiedRequests" | "otherFiles" | "emptyFiles",
    number
  >;
  /** The times of its first and last request, if all have one. */
  span?: [number, number];
  /** Of requests that another file may hold too. */
  fingerprints: number[];
  /** Of requests that a fork may have copied, but that are no copies themselves. */
  originals: number[];
  /** It opens with a parent's history. */
  inherits: boolean;
  conversations: Conversation[];
  kinds: PackedItem[];
  subjects: PackedItem[];
  avoidable: Avoidable[];
  calledServers: string[];
  findings: Findings;
  outcomes?: Outcomes;
  /** What it was priced by. Listed prices change with the date. */
  profiles: Record<string, ModelProfile>;
}

export type FileReader = (job: FileJob) => Promise<FileResult>;

const fingerprintOf = (text: string): number => Number.parseInt(hash("md5", text).slice(0, 13), 16);

export function profileFinder({ prices }: ReadOptions): (model: string) => ModelProfile {
  const known = new Map<string, ModelProfile>();
  return (model) => entryOf(known, model, () => recordedProfile(model, prices));
}

export function fileReader(options: ReadOptions): FileReader {
  const readers = [...(options.readers ?? []), ...BUILT_IN_READERS];
  const replay = new Replay(options.host, options.experiments);
  const profileOf = profileFinder(options);
  const { classify, mask = (text) => text } = options;
  const pack = ({ kind, subject, count, tokens, carriedTokens }: CarriedItem): PackedItem => [
    kind,
    mask(subject),
    count,
    Math.round(tokens * 100) / 100,
    Math.round(carriedTokens * 100) / 100,
  ];

  return async (job) => {
    const { file } = job;
    const profiles = new Map<string, ModelProfile>();
    const tally = new Tally((model) => entryOf(profiles, model, () => profileOf(model)));
    const census = new Census(job);
    const skipped = { tornLines: 0, unknownLines: 0, unmeteredResponses: 0, otherFiles: 0, emptyFiles: 0 };
    let format: string | undefined;
    let fault: FileResult["fault"];
    let replayed: TranscriptReplay | undefined;
    const threads = new Threads(
      ({ subagent, stage, role }) =>
        new RoundBuilder({
          classify,
          mask,
          counts: (draft) => census.counts(draft),
          onUnmetered: () => skipped.unmeteredResponses++,
          begin: (opening, about) =>
            tally.conversation({ file, subagent, stage, role }, format ?? "", opening, about, replayed),
        }),
    );

    try {
      const lines = await readTranscript(file, readers, (reader) => {
        format = reader.name;
        replayed = reader.replayed === false ? undefined : replay.transcript(format);
        return (event) => threads.add(event);
      });
      if (lines === "unknown-format") skipped.otherFiles++;
      else if (lines === "no-conversation") skipped.emptyFiles++;
      else Object.assign(skipped, { tornLines: lines.torn, unknownLines: lines.unknown });
    } catch (error) {
      fault = { code: error instanceof DevflowError ? error.code : undefined, message: messageOf(error) };
    }
    threads.end();

    for (const jump of tally.conversations.flatMap(({ jumps }) => jumps)) jump.cause = mask(jump.cause);
    return {
      format,
      fault,
      skipped: { ...skipped, copiedRequests: census.copies },
      ...census.result(),
      conversations: tally.conversations,
      kinds: [...tally.carried.byKind.values()].map(pack),
      subjects: tally.carried.heaviest().map(pack),
      avoidable: tally.avoidable.list().map((item) => ({ ...item, name: mask(item.name) })),
      calledServers: [...tally.calledServers],
      findings: tally.findings,
      outcomes: replayed?.outcomes,
      profiles: Object.fromEntries(profiles),
    };
  };
}

/** Says which of a file's requests count, and notes what is needed to find its copies in other files. */
class Census {
  copies = 0;
  readonly #period: Period;
  readonly #copied: Set<number>;
  readonly #seen = new Set<number>();
  readonly #originals: number[] = [];
  #inherits = false;
  #first = Number.POSITIVE_INFINITY;
  #last = Number.NEGATIVE_INFINITY;

  constructor(job: FileJob) {
    this.#period = job;
    this.#copied = new Set(job.copied);
  }

  counts({ id, time, usage, identity, original }: Draft): boolean {
    const input = inputTokensOf(usage);
    this.#first = Math.min(this.#first, time ?? Number.NaN);
    this.#last = Math.max(this.#last, time ?? Number.NaN);
    this.#inherits ||= original === false;
    if (original) this.#originals.push(fingerprintOf(`${identity} ${input}`));
    const inPeriod = isWithin(time, this.#period);

    // Ids alone repeat between unrelated files, but a copy also keeps its time and size.
    const name = (original ? undefined : identity) ?? (time === undefined ? undefined : `${id} ${time}`);
    if (name === undefined) return inPeriod;
    const fingerprint = fingerprintOf(`${name} ${input}`);
    // Within a parent's history, two requests may well be of one size.
    const isCopy = this.#copied.has(fingerprint) || (original !== false && this.#seen.has(fingerprint));
    this.#seen.add(fingerprint);
    if (isCopy && inPeriod) this.copies++;
    return inPeriod && !isCopy;
  }

  result(): Pick<FileResult, "span" | "fingerprints" | "originals" | "inherits"> {
    return {
      span: Number.isFinite(this.#first) ? [this.#first, this.#last] : undefined,
      fingerprints: [...this.#seen],
      originals: this.#originals,
      inherits: this.#inherits,
    };
  }
}
