import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Writable } from "node:stream";
import { classify } from "./classify/index.js";
import { type Decision, decide, type FoldJob } from "./fold/decide.js";
import { CEILING_TOKENS, MODEL_TOKENS } from "./fold/limits.js";
import type { FinishedCommand, FoldOptions } from "./fold/options.js";
import { openOutput } from "./fold/raw-output.js";
import { withinBudget } from "./fold/within-budget.js";
import { planRewrite } from "./rewrite.js";
import { createSpawn, type Spawn } from "./spawn.js";
import { defaultStateDir, type Outcome, recordEvent } from "./state/events.js";

export interface RouterOptions extends FoldOptions {
  cwd: string;
  spawn?: Spawn;
  /** Names the conversation, so that the search breaker holds across processes. Default: one for each router. */
  conversation?: string;
}

export interface RunOptions {
  expect?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Receives the output instead of `text`. Native output is then exact and never cut. */
  to?: Writable;
}

export interface Routed {
  text: string;
  outcome: Outcome;
  reason: string;
}

export interface RunResult extends Routed {
  exitCode: number;
  timedOut: boolean;
}

export interface Router {
  /** Runs the command once and returns its output, folded where that is safe. */
  run(command: string, options?: RunOptions): Promise<RunResult>;
  /** What to show of output that is already there. */
  fold(finished: FinishedCommand): Promise<string>;
  /** `fold`, with the reason for its choice. */
  route(finished: FinishedCommand, to?: Writable): Promise<Routed>;
  /** Starts a new conversation for the search breaker. */
  reset(): void;
}

export function createRouter({ cwd, spawn = createSpawn(), conversation: given, ...rest }: RouterOptions): Router {
  const options = {
    ...rest,
    stateDir: rest.stateDir ?? defaultStateDir(),
    maxTokens: rest.maxTokens ?? (rest.artifacts ? MODEL_TOKENS : CEILING_TOKENS),
  };
  let conversation = given ?? randomUUID();

  async function deliver(job: FoldJob, { text: folded, ...decision }: Decision, to?: Writable): Promise<Routed> {
    const { raw, verdict } = job;
    const text = folded ?? (to ? undefined : await withinBudget(job, options));
    recordEvent(options.stateDir, {
      conversation: job.conversation,
      tier: verdict.tier,
      kind: verdict.kind,
      ...decision,
      rawBytes: raw.bytes,
      shownBytes: text === undefined ? raw.bytes : Buffer.byteLength(text),
    });
    if (to) await (text === undefined ? raw : await openOutput(text)).writeTo(to);
    return { text: to ? "" : (text ?? ""), outcome: decision.outcome, reason: decision.reason };
  }

  async function route(finished: FinishedCommand, to?: Writable): Promise<Routed> {
    const raw = await openOutput(finished.output, options.redact);
    const job = { conversation, ...finished, raw, verdict: classify(finished.command, options) };
    return deliver(job, await decide(job, options), to);
  }

  async function run(command: string, { expect, timeoutMs, signal, to }: RunOptions = {}): Promise<RunResult> {
    const verdict = classify(command, options);
    const scratch = await mkdtemp(path.join(tmpdir(), "devflow-run-"));
    const outputFile = path.join(scratch, "output");
    const execute = async (text: string): Promise<FoldJob & { exitCode: number; timedOut: boolean }> => {
      const result = await spawn(text, { cwd, outputFile, timeoutMs, signal });
      const raw = await openOutput({ file: outputFile }, options.redact);
      return { command, conversation, expect, verdict, raw, ...result };
    };

    try {
      const rewrite = await planRewrite({ command, verdict, conversation, cwd }, options);
      let job = await execute(rewrite.command ?? command);
      const interrupted = (): Decision | undefined =>
        job.timedOut || signal?.aborted ? { outcome: "skipped", reason: "interrupted" } : undefined;
      let decision = interrupted() ?? (await rewrite.review?.(job));
      if (decision?.outcome === "fallback" && decision.text === undefined) {
        job = await execute(command);
        decision = interrupted() ?? { outcome: "fallback", reason: decision.reason, backend: "rtk-rewrite" };
      }
      decision ??= { rtk: rewrite.refusal, ...(await decide(job, options)) };
      return { ...(await deliver(job, decision, to)), exitCode: job.exitCode, timedOut: job.timedOut };
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  return {
    run,
    route,
    fold: async (finished) => (await route(finished)).text,
    reset(): void {
      conversation = randomUUID();
    },
  };
}
