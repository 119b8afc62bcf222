import { DevflowError, inputError } from "@devflow/core/errors";
import { estimateTokens } from "@devflow/core/tokens";
import { inputJsonSchema } from "@devflow/core/tool";
import { ROLLOVER_INSTRUCTIONS } from "@devflow/handoff/rollover";
import { openLedger } from "@devflow/ledger/ledger";
import { shouldHandOffBeforeWait, shouldRollOver } from "@devflow/ledger/policy";
import { toModel } from "../model/sdk-model.js";
import { toObjectSchema } from "../model/tool-schema.js";
import { Conversation } from "./conversation.js";
import { FAULTS, type Fault, faultOfText } from "./faults.js";
import { openJournal, type Prefix, type RolloverReason } from "./journal.js";
import { keepingWarm } from "./keep-warm.js";
import { composeOpening } from "./opening.js";
import type {
  Agent,
  AgentOptions,
  Outcome,
  RoundResult,
  Settings,
  Stopped,
  TurnOptions,
  UserMessage,
} from "./options.js";
import { Progress, STUCK_NOTE } from "./progress.js";
import { type Overflow, request } from "./request.js";
import { ToolRunner } from "./round.js";
import { stopped } from "./stop.js";

const MAX_REQUESTS = 200;
const WARN_REQUESTS_LEFT = 3;
/** Unusable replies in a row that get a correction. The next one stops the work. */
const CORRECTIONS = 3;
/** A conversation must get this far before it may roll over again, or rollovers could loop. */
const MIN_REPLIES = 2;

class AgentLoop implements Agent {
  readonly #options: Settings;
  readonly #prefix: Prefix;
  readonly #conversation: Conversation;
  readonly #runner: ToolRunner;
  #busy = false;

  constructor(options: Settings) {
    const { model, system, tools, journal, tags } = options;
    const specs = tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      schema: toObjectSchema(inputJsonSchema(tool)),
    }));
    this.#options = options;
    this.#prefix = { model: model.id, system: this.#redact(system), tools: specs };
    this.#conversation = new Conversation(journal === undefined ? undefined : openJournal(journal, tags));
    this.#runner = new ToolRunner(this.#conversation, options);
  }

  get started(): boolean {
    return this.#conversation.messages.length > 0;
  }

  send(text: string, { context, images, signal }: TurnOptions & Omit<UserMessage, "text"> = {}): Promise<Outcome> {
    return this.#turn(signal, async (joined) => {
      if (!`${text}${context ?? ""}`.trim() && !images?.length)
        throw inputError("empty-message", "There is nothing to send.");
      // Refused before it is kept: the user's words survive every rollover, so it would block all later turns too.
      const { window } = this.#options.model.profile;
      const tokens = estimateTokens(`${text}${context ?? ""}`);
      if (tokens > window) {
        return stopped("limit", `The message has about ${tokens} tokens, and the model's window holds ${window}.`);
      }
      if (!this.#conversation.prefix) this.#start();
      await this.#runner.dropOpenCalls();
      this.#hear({ text, context, images });
      return this.#work(joined);
    });
  }

  resume({ signal }: TurnOptions = {}): Promise<Outcome> {
    return this.#turn(signal, async (joined) => {
      if (!this.started) throw inputError("not-started", "There is nothing to resume: no message was sent.");
      return (this.#conversation.openCalls.length === 0 && this.#settled()) || this.#work(joined);
    });
  }

  beforeWait(waitMs: number, { signal }: TurnOptions = {}): Promise<boolean> {
    return this.#turn(signal, async (joined) => {
      const { contextTokens, startTokens, handoff, openCalls, replies } = this.#conversation;
      const { model, rollover } = this.#options;
      if (rollover === false || handoff || openCalls.length > 0 || replies === 0) return false;
      if (!shouldHandOffBeforeWait({ profile: model.profile, contextTokens, startTokens, waitMs })) return false;
      await this.#askForHandoff("wait", joined);
      return this.#conversation.handoff !== undefined;
    });
  }

  async #turn<T>(signal: AbortSignal | undefined, work: (joined: AbortSignal) => Promise<T>): Promise<T> {
    if (this.#busy) throw new DevflowError("agent-busy", "The agent is still working on an earlier call.");
    this.#busy = true;
    try {
      return await work(AbortSignal.any([signal, this.#options.signal].filter((given) => given !== undefined)));
    } finally {
      this.#busy = false;
      this.#options.model.rest?.(this.#conversation.id);
    }
  }

  async #work(signal: AbortSignal): Promise<Outcome> {
    const { maxRequests = MAX_REQUESTS, inbox } = this.#options;
    let progress = new Progress();
    let faults = 0;
    for (let requests = 0; ; requests++) {
      const hadOpenCalls = this.#conversation.openCalls.length > 0;
      const running = this.#runner.runOpenCalls(signal);
      const paused = await (hadOpenCalls
        ? keepingWarm(running, this.#conversation, this.#prefix, this.#options, signal)
        : running);
      const outcome = paused ?? (inbox?.hasUnread() ? undefined : this.#settled());
      if (outcome) return outcome;
      const round = hadOpenCalls ? this.#roundResults() : undefined;
      if (round) this.#note(await this.#options.afterRound?.(round));

      // With new words from the user, what went before is neither a fault nor a lack of progress.
      const isSteered = inbox?.hasUnread();
      if (isSteered) progress = new Progress();
      const fault = !isSteered && (hadOpenCalls || this.#conversation.reply !== undefined) ? this.#fault() : undefined;
      faults = fault ? faults + 1 : 0;
      if (fault && faults > CORRECTIONS)
        return stopped("protocol", `The model's last ${faults} replies ${fault.complaint}.`);
      const verdict = round && !fault ? progress.judge(round, this.#conversation.id) : "fine";
      if (verdict === "stuck") {
        const last = [...new Set(round?.map(({ name }) => name))].join(", ");
        return stopped(
          "no-progress",
          `The model makes no progress: it keeps calling ${last} with nothing new to show.`,
        );
      }
      if (verdict === "warn") this.#note(STUCK_NOTE);
      if (requests >= maxRequests) return stopped("limit", `The model did not finish within ${maxRequests} requests.`);
      this.#note(fault?.correction);
      if (requests > 0 && maxRequests - requests === WARN_REQUESTS_LEFT) {
        this.#note(`Only ${WARN_REQUESTS_LEFT} replies are left. Finish now, and say what remains undone.`);
      }

      await this.#readInbox(signal);
      const failure = await this.#nextReply(signal);
      if (failure) return failure;
    }
  }

  #hear({ text, context, images }: UserMessage): void {
    const said = { text: this.#redact(text), context: context && this.#redact(context) };
    this.#conversation.add({ type: "user", ...said, images: images?.length ? images : undefined });
  }

  async #readInbox(signal: AbortSignal): Promise<void> {
    const { inbox, onEvent } = this.#options;
    if (signal.aborted || !inbox?.hasUnread()) return;
    await inbox.deliver((message) => {
      this.#hear(message);
      onEvent?.({ type: "steered", text: this.#redact(message.text) });
    }, signal);
  }

  #settled(): Outcome | undefined {
    const { finish, reply, round } = this.#conversation;
    if (finish) return { status: "finished", value: finish.value };
    return this.#options.endsWith === "text" && reply && !round.cutOff ? { status: "replied", text: reply } : undefined;
  }

  #fault(): Fault | undefined {
    const { round, reply } = this.#conversation;
    if (round.cutOff) return FAULTS.cutOff;
    if (reply !== undefined) return faultOfText(reply);
    return round.calls.every((call) => this.#runner.whyUnusable(call)) ? FAULTS.unusableCalls : undefined;
  }

  #roundResults(): RoundResult[] {
    const { calls, results } = this.#conversation.round;
    return calls.map(({ toolCallId, toolName: name, input }) => {
      const { text = "", isError } = results.get(toolCallId) ?? {};
      return { name, input, text, isError };
    });
  }

  async #nextReply(signal: AbortSignal): Promise<Stopped | undefined> {
    const conversation = this.#conversation;
    if (conversation.handoff) await this.#rollOver(conversation.handoff.reason);
    else if (this.#hasOutgrown()) {
      const failure = await this.#askForHandoff("growth", signal);
      if (failure?.status === "stopped") return failure;
      await this.#rollOver(failure ? "window" : "growth");
    }

    const failure = await this.#request({ signal });
    if (failure?.status !== "overflow") return failure;
    const needed = conversation.startedFor === "window" ? MIN_REPLIES : 1;
    if (this.#options.rollover === false || conversation.replies < needed) {
      return stopped("limit", `The conversation does not fit the model's window. ${failure.message}`);
    }
    await this.#rollOver("window");
    return this.#nextReply(signal);
  }

  #hasOutgrown(): boolean {
    const { contextTokens, startTokens, refilledTokens, replies } = this.#conversation;
    const { model, rollover } = this.#options;
    if (rollover === false || replies < MIN_REPLIES) return false;
    return shouldRollOver({
      profile: model.profile,
      contextTokens,
      startTokens,
      refilledTokens,
      requests: replies,
      threshold: rollover?.threshold,
    });
  }

  /** Tool choice cannot be forced without losing the cache, so a model that answers with calls is asked once more. */
  async #askForHandoff(reason: RolloverReason, signal: AbortSignal): Promise<Stopped | Overflow | undefined> {
    for (const ask of [
      ROLLOVER_INSTRUCTIONS,
      `Tools are off for this reply: write text only.\n${ROLLOVER_INSTRUCTIONS}`,
    ]) {
      const failure = await this.#request({ signal, handoff: { reason, ask } });
      if (failure || this.#conversation.handoff) return failure;
    }
    return undefined;
  }

  async #rollOver(reason: RolloverReason): Promise<void> {
    const fromTokens = this.#conversation.contextTokens;
    this.#options.model.rest?.(this.#conversation.id);
    // Tools forget first, so that what `carry` loads counts for the new conversation.
    this.#resetTools();
    const opening = this.#redact(await composeOpening(this.#conversation, this.#options));
    this.#conversation.add({ type: "start", ...this.#prefix, reason, opening });
    this.#options.onEvent?.({ type: "rollover", reason, fromTokens, toTokens: this.#conversation.contextTokens });
  }

  #request(options: Parameters<typeof request>[3]): ReturnType<typeof request> {
    if (JSON.stringify(this.#conversation.prefix) !== JSON.stringify(this.#prefix)) {
      this.#conversation.add({ type: "prefix", ...this.#prefix });
    }
    return request(this.#conversation, this.#prefix, this.#options, options);
  }

  #start(): void {
    this.#resetTools();
    this.#conversation.add({ type: "start", ...this.#prefix });
  }

  #resetTools(): void {
    for (const tool of this.#options.tools) tool.onConversationStart?.();
  }

  #note(text: string | undefined): void {
    if (text?.trim()) this.#conversation.add({ type: "note", text: this.#redact(text) });
  }

  #redact(text: string): string {
    return this.#options.redact?.(text) ?? text;
  }
}

/** An append-only model loop with prompt caching, rollover, limits and a journal to resume from. */
export function createAgent(options: AgentOptions): Agent {
  const names = options.tools.map(({ name }) => name);
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated) throw inputError("duplicate-tool", `Two tools are named ${repeated}.`);
  const { model, ledger = openLedger() } = options;
  const tags = { run: "", stage: "", role: "", ...options.tags };
  return new AgentLoop({ ...options, model: toModel(model), ledger, tags });
}
