import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { callTool, type Tool, type ToolResult } from "@devflow/core/tool";
import type { CallPart } from "../model/model.js";
import type { Conversation } from "./conversation.js";
import type { AgentTool, Settings, Stopped } from "./options.js";
import { INTERRUPTED, type PausedResult, stopped } from "./stop.js";

const MAX_RESULT_TOKENS = 20_000;
const MAY_HAVE_RUN =
  "The program stopped while this call ran, so it may have taken effect in whole or in part. Check before you repeat it.";

/** Faults of this machine, in Node's words or a program's. No model can mend them. */
const SYSTEM_FAULT = /\b(ENOSPC|EDQUOT|EFBIG|EMFILE|ENFILE|ENOMEM|EIO)\b|no space left on device|disk quota exceeded/i;

/** A command's output and a file's text may hold any words, so only a tool's own first line counts. */
function isSystemFault({ effect }: Tool, { text, isError, cause }: ToolResult): boolean {
  if (cause !== undefined) return SYSTEM_FAULT.test(text);
  return isError === true && effect === "write" && SYSTEM_FAULT.test(text.split("\n", 1)[0] ?? "");
}

/** The answer to a write or command that was on its way when the user wrote. */
export const HELD_BACK: ToolResult = {
  text: "Not run: the user has written since. Read their message, and send the call again if it still fits.",
  isError: true,
};

const refusal = (text: string): ToolResult => ({ text, isError: true });

/** Carries out a reply's calls: reads together, writes and commands alone and in order. */
export class ToolRunner {
  readonly #conversation: Conversation;
  readonly #options: Settings;
  readonly #tools: Map<string, AgentTool>;

  constructor(conversation: Conversation, options: Settings) {
    this.#conversation = conversation;
    this.#options = options;
    this.#tools = new Map(options.tools.map((tool) => [tool.name, tool]));
  }

  /** Runs the calls that have no result yet. After a stop, the rest stay open. */
  async runOpenCalls(signal?: AbortSignal): Promise<Stopped | undefined> {
    for (const batch of this.#batches(this.#conversation.openCalls)) {
      if (signal?.aborted) return INTERRUPTED;
      const done = await Promise.all(batch.map(async (call) => ({ call, result: await this.#run(call, signal) })));
      let pause: Stopped | undefined;
      for (const { call, result } of done) {
        if ("pause" in result) pause ??= result.pause;
        else {
          const tool = this.#tools.get(call.toolName);
          const text = await this.#record(call, result);
          if (tool && isSystemFault(tool, result)) pause ??= stopped("system", `${tool.name} failed: ${text}`);
        }
      }
      if (pause) return pause;
    }
    return undefined;
  }

  /** Answers the open calls without running them, because the user has spoken since. */
  async dropOpenCalls(): Promise<void> {
    for (const call of this.#conversation.openCalls) {
      const started = this.#conversation.round.running.has(call.toolCallId);
      await this.#record(call, refusal(started ? MAY_HAVE_RUN : "Not run: the work was interrupted."));
    }
  }

  /** Why a call cannot be used at all, whatever came before it. */
  whyUnusable(call: CallPart): string | undefined {
    const { round, callsMade } = this.#conversation;
    const { maxToolCalls = Number.POSITIVE_INFINITY } = this.#options;
    if (!this.#tools.has(call.toolName)) {
      return `There is no tool named ${call.toolName}. The tools are: ${[...this.#tools.keys()].join(", ")}.`;
    }
    if (round.cutOff && call === round.calls.at(-1) && JSON.stringify(call.input) === "{}") {
      return "Not run: the output limit cut this call off.";
    }
    if (call.malformed)
      return `Not run: the arguments must be one JSON object (${call.malformed}). Send the call again.`;
    if (callsMade - round.results.size + round.calls.indexOf(call) >= maxToolCalls) {
      return `Not run: all ${maxToolCalls} calls are used. Answer now with what you know.`;
    }
    return undefined;
  }

  #effect(call: CallPart): Tool["effect"] {
    // A model that names a tool it does not have most often meant to edit.
    return this.#tools.get(call.toolName)?.effect ?? "write";
  }

  #batches(calls: CallPart[]): CallPart[][] {
    const batches: CallPart[][] = [];
    for (const call of calls) {
      const last = batches.at(-1);
      if (last?.[0] && this.#effect(last[0]) === "read" && this.#effect(call) === "read") last.push(call);
      else batches.push([call]);
    }
    return batches;
  }

  #whyRefused(call: CallPart): string | undefined {
    const { calls, results, running } = this.#conversation.round;
    if (running.has(call.toolCallId)) return MAY_HAVE_RUN;
    if (this.#effect(call) !== "read" && this.#options.inbox?.hasUnread()) return HELD_BACK.text;
    const unusable = this.whyUnusable(call);
    if (unusable || this.#effect(call) !== "command") return unusable;
    const failed = calls.find((other) => this.#effect(other) === "write" && results.get(other.toolCallId)?.isError);
    return failed && `Not run, because ${failed.toolName} failed before it.`;
  }

  async #run(call: CallPart, signal?: AbortSignal): Promise<ToolResult | PausedResult> {
    const { toolCallId: id, toolName: name, input } = call;
    const { round } = this.#conversation;
    const { onEvent, journal } = this.#options;
    onEvent?.({ type: "tool-call", id, name, input });
    const tool = this.#tools.get(name);
    const refused = this.#whyRefused(call);
    if (refused || !tool) return refusal(refused ?? "");

    const isRepeatable = tool.effect === "read" || tool.repeatable;
    if (!isRepeatable) this.#conversation.add({ type: "running", id });
    const meta = { journal, id, call: `${round.number}-${round.calls.indexOf(call) + 1}` };
    const result = await callTool(tool, input, { signal, meta });
    if (!signal?.aborted || "pause" in result || result.finish !== undefined) return result;
    if (isRepeatable) return result.isError ? { ...result, pause: INTERRUPTED } : result;
    if (tool.effect === "write" && !result.isError) return result;
    return { ...result, text: `${result.text}\n[Interrupted: this call may not have run to its end.]` };
  }

  async #record(call: CallPart, { text: whole, images, isError, finish }: ToolResult): Promise<string> {
    const { toolCallId: id, toolName: name } = call;
    const text = await this.#fit(call, this.#options.redact?.(whole) ?? whole);
    this.#conversation.add({ type: "result", id, name, text, images, isError, finish });
    this.#options.onEvent?.({ type: "tool-result", id, name, text, isError: isError ?? false });
    return text;
  }

  async #fit(call: CallPart, text: string): Promise<string> {
    const {
      artifacts,
      model,
      maxResultTokens = Math.min(MAX_RESULT_TOKENS, model.profile.window >> 2),
    } = this.#options;
    // Half a surrogate pair, left by a tool that cut its output, is not valid JSON to providers.
    if (estimateTokens(text) <= maxResultTokens) return Buffer.from(text).toString() || "(no output)";
    // The tool must not later answer "unchanged since you read it" for a part that was cut.
    if (this.#effect(call) === "read") this.#tools.get(call.toolName)?.onConversationStart?.();
    const head = clipToTokens(text, maxResultTokens);
    const stored = await artifacts?.add("result", text);
    const rest = stored ? `recall ${stored.name} from line ${head.split("\n").length}` : "ask for less at a time";
    return `${head}\n[Cut: ${rest}.]`;
  }
}
