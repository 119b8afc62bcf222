import { randomUUID } from "node:crypto";
import { estimateTokens } from "@devflow/core/tokens";
import type { Image } from "@devflow/core/tool";
import { REFILL_REQUESTS } from "@devflow/ledger/policy";
import { inputTokensOf } from "@devflow/ledger/usage";
import { type CallPart, callsOf, type Message, textOf } from "../model/model.js";
import { IMAGE_TOKENS, withoutRefusedImages } from "./images.js";
import type { Entry, Journal, Prefix, ResponseEntry, ResultEntry, RolloverReason } from "./journal.js";

/** How many of the user's latest images a rollover takes along. */
const CARRIED_IMAGES = 4;

export interface UserTurn {
  text: string;
  /** What the model had just said or handed over, without which a "yes" means nothing. */
  answers: string;
}

/** The latest reply and what has come of its calls. */
interface Round {
  /** Counts replies over all of the agent's conversations. */
  number: number;
  calls: CallPart[];
  results: Map<string, ResultEntry>;
  running: Set<string>;
  cutOff: boolean;
}

export const userMessage = (text: string, images: Image[] = []): Message => ({
  role: "user",
  content: [...images.map((image) => ({ type: "file" as const, ...image })), { type: "text", text }],
});

/** Reasoning and item ids are bound to the model and prefix that produced them. */
function withoutProviderState(message: Message): Message[] {
  if (message.role !== "assistant") return [message];
  const content = message.content.flatMap(({ providerOptions: _, ...part }) => (part.type === "reasoning" ? [] : part));
  return content.length > 0 ? [{ role: "assistant", content }] : [];
}

/** An agent's whole state. It changes only by entries, so reading a journal restores it exactly. */
export class Conversation {
  prefix: Prefix | undefined;
  startedFor: RolloverReason | undefined;
  messages: Message[] = [];
  replies = 0;
  /** The size of the next request: the provider's last count, plus an estimate for what has been added. */
  contextTokens = 0;
  /** The size of the previous request, which is in the cache. */
  cachedTokens = 0;
  startTokens = 0;
  /** How much the model read in again after a rollover. */
  refilledTokens = 0;
  /** When this process last sent a request that used the provider's cache. No journal restores it. */
  cacheReadAt: number | undefined;
  /** Whether this process has told the user that prompts seem to be cut. */
  warnedOfTruncation = false;
  round: Round = { number: 0, calls: [], results: new Map(), running: new Set(), cutOff: false };
  callsMade = 0;
  readonly userTurns: UserTurn[] = [];
  /** What was sent since the model last replied. */
  unanswered: { text: string; context?: string }[] = [];
  /** The last reply, if it called no tool and nothing has followed it. */
  reply: string | undefined;
  finish: { value: unknown } | undefined;
  /** Written, and waiting for the next request to open a fresh conversation with it. */
  handoff: { reason: RolloverReason; text: string } | undefined;
  /** The handoff before, for when the window overflows and no new one can be asked for. */
  lastHandoff = "";
  #said = "";
  #userImages: Image[] = [];
  #number = 0;
  readonly #name: string;
  readonly #journal: Journal | undefined;

  constructor(journal?: Journal) {
    this.#journal = journal;
    this.#name = journal?.name ?? randomUUID().slice(0, 8);
    for (const entry of journal?.past ?? []) this.#apply(entry);
  }

  /** Names the current conversation in the ledger. */
  get id(): string {
    return `${this.#name}#${this.#number}`;
  }

  get openCalls(): CallPart[] {
    return this.round.calls.filter((call) => !this.round.results.has(call.toolCallId));
  }

  add(entry: Entry): void {
    this.#journal?.append(entry);
    this.#apply(entry);
  }

  #apply(entry: Entry): void {
    switch (entry.type) {
      case "start":
        this.#start(entry);
        break;
      case "prefix":
        this.prefix = { model: entry.model, system: entry.system, tools: entry.tools };
        this.messages = this.messages.flatMap(withoutProviderState);
        this.cachedTokens = 0;
        break;
      case "user":
        if (entry.text) this.userTurns.push({ text: entry.text, answers: this.#said });
        this.unanswered.push(entry);
        this.finish = undefined;
        this.#said = "";
        this.#say([entry.text, entry.context].filter(Boolean).join("\n\n") || "(image)", entry.images);
        this.#userImages = [...this.#userImages, ...(entry.images ?? [])].slice(-CARRIED_IMAGES);
        break;
      case "images-refused":
        this.messages = withoutRefusedImages(this.messages);
        this.#userImages = [];
        break;
      case "note":
        if (!entry.aside) this.#say(entry.text);
        break;
      case "response":
        if (entry.handoff) this.#takeHandoff(entry.handoff, textOf(entry.content));
        else this.#respond(entry);
        break;
      case "running":
        this.round.running.add(entry.id);
        break;
      case "result":
        this.#answer(entry);
        break;
    }
  }

  #start({ model, system, tools, reason, opening }: Extract<Entry, { type: "start" }>): void {
    this.prefix = { model, system, tools };
    this.#number++;
    this.startedFor = reason;
    this.messages = [];
    this.replies = 0;
    this.refilledTokens = 0;
    this.contextTokens = estimateTokens(system + JSON.stringify(tools));
    this.cachedTokens = reason ? this.contextTokens : 0;
    this.handoff = undefined;
    if (opening) this.#say(opening, this.#userImages);
  }

  #say(text: string, images: Image[] = []): void {
    this.messages.push(userMessage(text, images));
    this.contextTokens += estimateTokens(text) + images.length * IMAGE_TOKENS;
    this.reply = undefined;
  }

  #takeHandoff(reason: RolloverReason, text: string): void {
    if (!text) return;
    this.handoff = { reason, text };
    this.lastHandoff = text;
  }

  #respond({ content, usage, cutOff = false }: ResponseEntry): void {
    const calls = callsOf(content);
    const text = textOf(content);
    // Providers reject an empty reply, or bare reasoning, when it is sent back.
    if (text || calls.length > 0) this.messages.push({ role: "assistant", content });
    this.cachedTokens = inputTokensOf(usage);
    this.contextTokens = this.cachedTokens + usage.output;
    if (this.startedFor && this.replies === REFILL_REQUESTS) this.refilledTokens = this.cachedTokens - this.startTokens;
    if (this.replies++ === 0) this.startTokens = this.cachedTokens;
    const continued = this.round.cutOff && this.round.calls.length === 0;
    this.#said = continued ? this.#said + text : text;
    this.round = { number: this.round.number + 1, calls, results: new Map(), running: new Set(), cutOff };
    this.reply = calls.length === 0 ? this.#said : undefined;
    this.unanswered = [];
  }

  #answer(result: ResultEntry): void {
    const { id: toolCallId, name: toolName, text, isError, finish } = result;
    const output = { type: isError ? ("error-text" as const) : ("text" as const), value: text };
    this.messages.push({ role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] });
    this.contextTokens += estimateTokens(text);
    this.round.results.set(toolCallId, result);
    this.callsMade++;
    // Only some wire formats let a result hold an image, and none lets a message come between results.
    const images =
      this.openCalls.length > 0 ? [] : [...this.round.results.values()].flatMap((each) => each.images ?? []);
    if (images.length > 0) this.#say("These are the images from your calls.", images);
    if (finish === undefined || this.finish) return;
    this.finish = { value: finish };
    const handedOver = this.round.calls.find((call) => call.toolCallId === toolCallId)?.input;
    this.#said = `${this.#said}\n${JSON.stringify(handedOver)}`.trim();
  }
}
