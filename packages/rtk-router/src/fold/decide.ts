import { isChainOfChecks } from "../classify/index.js";
import type { Classification } from "../classify/types.js";
import { CHECK } from "../classify/verdicts.js";
import { BUILT_IN_FILTERS } from "../filters/built-in.js";
import type { Filter } from "../filters/filter.js";
import { Conversation } from "../state/conversation.js";
import type { RouterEvent } from "../state/events.js";
import { applyFilters } from "./apply-filters.js";
import { lostByRtk, rtkSuspicion, suspicion } from "./clues.js";
import { BROAD_BYTES, CEILING_TOKENS, MIN_FOLD_BYTES } from "./limits.js";
import type { FinishedCommand, FoldOptions } from "./options.js";
import type { RawOutput } from "./raw-output.js";
import { openRtk } from "./rtk.js";
import { planSavedOutput } from "./saved-output.js";

/** `text` is there when the outcome is `adopted`. Otherwise the native output stands. */
export type Decision = Pick<RouterEvent, "outcome" | "reason" | "backend" | "rtk"> & { text?: string };

export interface FoldJob extends Omit<FinishedCommand, "output"> {
  raw: RawOutput;
  verdict: Classification;
}

type Options = FoldOptions & { stateDir: string };

/** Folded output must be at most this share of the raw, its note included. */
const WORTHWHILE_SHARE = 0.9;
/** Larger output comes in pieces, and a diff could span two. */
const CHAIN_MAX_BYTES = 2 ** 18;
/** A host cuts only what a failing command prints. */
const PARTIAL_NOTE =
  "the host had cut the middle, which may hold more failures: to see all, end the command with `; echo $?`. As cut";
const RTK_MAX_BYTES = 2 ** 20;

const skipped = (reason: string): Decision => ({ outcome: "skipped", reason });
const fallback = (reason: string): Decision => ({ outcome: "fallback", reason, backend: "built-in" });

/** Why this command's output is not to be folded, whatever it says. */
export function whyNative(
  verdict: Classification,
  conversation: string | undefined,
  options: Options,
): string | undefined {
  if (options.native || options.enabled === false) return "native-mode";
  if (verdict.route === "native") return "native-tier";
  const reads = verdict.kind === "search" || verdict.kind === "read";
  return reads && conversation && new Conversation(options.stateDir, conversation).readsNatively
    ? "search-breaker"
    : undefined;
}

/** rtk's version of the output if it is shorter and as complete as ours, or else why not. */
async function askRtk(job: FoldJob, ours: string, detected: Filter[], options: Options): Promise<Partial<Decision>> {
  const [filter, ...others] = detected.flatMap(({ rtk }) => rtk ?? []);
  if (options.backend === "built-in" || !filter || others.length > 0 || job.raw.bytes > RTK_MAX_BYTES) return {};
  let input = "";
  for await (const piece of job.raw.pieces()) input += piece;
  const answer = await openRtk(options.stateDir, options.rtk).pipe(filter, input);
  if ("refusal" in answer) return { rtk: answer.refusal };

  const text = `${answer.text.trimEnd()}\n`;
  const lacksClue = lostByRtk(ours, text) ?? job.expect?.find((term) => ours.includes(term) && !text.includes(term));
  const refusal = rtkSuspicion(text, job.exitCode) ?? (lacksClue && "clue-missing");
  if (refusal) return { rtk: refusal };
  return text.length < ours.length ? { text, backend: "rtk-pipe" } : { rtk: "no-gain" };
}

async function tryFolding(job: FoldJob, options: Options): Promise<Decision> {
  const { raw, command, exitCode, expect = [] } = job;
  const isChain =
    options.chains &&
    job.verdict.route === "native" &&
    raw.bytes <= CHAIN_MAX_BYTES &&
    isChainOfChecks(command, options);
  const verdict: Classification = isChain ? { ...CHECK, route: "compress" } : job.verdict;
  const { stateDir, maxTokens = CEILING_TOKENS } = options;
  const shape = verdict.shape ?? "report";
  const native = whyNative(verdict, job.conversation, options);
  if (native) return skipped(native);
  if (raw.bytes < (verdict.tier === "limited" ? BROAD_BYTES : MIN_FOLD_BYTES)) return skipped("small");

  const conversation = job.conversation ? new Conversation(stateDir, job.conversation) : undefined;
  if (conversation && verdict.kind === "search") {
    conversation.noteBroadSearch(`${raw.bytes} ${command}`);
    if (conversation.readsNatively) return fallback("search-breaker");
  }

  const filters = [...(options.filters ?? []), ...BUILT_IN_FILTERS];
  const ours = await applyFilters(raw, { shape, filters, expect, maxTokens, keepsDiffs: isChain });
  if (ours.status === "clue-missing") conversation?.noteMissedClue();
  if (ours.status !== "folded") return fallback(ours.status);
  const doubt = suspicion(ours.text, exitCode);
  if (doubt) return fallback(doubt);

  const rtk = ours.isCut || isChain ? {} : await askRtk(job, ours.text, ours.detected, options);
  const saved = planSavedOutput(stateDir, options.artifacts);
  // Colour codes can split a secret, so what was redacted with them is redacted again without.
  const body = options.redact?.(rtk.text ?? ours.text) ?? rtk.text ?? ours.text;
  const label = job.isPartial ? PARTIAL_NOTE : "full output";
  const text = `${body}[${ours.isCut ? "folded and cut" : "folded"}; ${label}: ${saved.address}]\n`;
  if (Buffer.byteLength(text) > raw.bytes * WORTHWHILE_SHARE) return { ...skipped("no-gain"), rtk: rtk.rtk };
  await saved.save(raw);
  return { outcome: "adopted", reason: ours.isCut ? "cut" : "folded", backend: "built-in", ...rtk, text };
}

/** Folds finished output, or says why not. Never throws: whatever breaks, the native output stands. */
export function decide(job: FoldJob, options: Options): Promise<Decision> {
  return tryFolding(job, options).catch(() => fallback("error"));
}
