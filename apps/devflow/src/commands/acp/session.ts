import { once } from "node:events";
import * as acp from "@agentclientprotocol/sdk";
import type { Outcome } from "@devflow/agent";
import { DevflowError } from "@devflow/core/errors";
import type { Chat, ChatMode, ConsentRequest, Progress } from "@devflow/harness";
import { checkoutRoot, type RunOptions } from "@devflow/harness/runs";
import { modelProfile, type PriceOverrides } from "@devflow/ledger/prices";
import { harnessOptions } from "../run/options.js";
import { messageOf } from "./message.js";
import { openChat } from "./open-chat.js";
import { noting, planOf, textContent, Updates } from "./updates.js";

const MODES: (acp.SessionMode & { id: ChatMode })[] = [
  { id: "edit", name: "Edit", description: "Changes files, and runs commands" },
  { id: "plan", name: "Plan", description: "Reads and plans; every write is refused" },
];
const COMMANDS: acp.AvailableCommand[] = [
  { name: "undo", description: "Take back the last turn that changed files" },
  { name: "continue", description: "Go on with a turn that was stopped" },
  { name: "clear", description: "Start a fresh conversation" },
  { name: "model", description: "Show or switch the model", input: { hint: "provider/name" } },
];
const ANSWERS: acp.PermissionOption[] = [
  { optionId: "allow", name: "Allow once", kind: "allow_once" },
  { optionId: "reject", name: "Reject", kind: "reject_once" },
];

/** One chat, and the editor that shows it. */
export class Session {
  readonly #client: acp.AgentContext;
  readonly #updates: Updates;
  readonly #prices: PriceOverrides | undefined;
  #chat!: Chat;
  /** What came up before the editor knew the session's id. */
  #early: acp.SessionUpdate[] | undefined = [];
  #sent: Promise<unknown> = Promise.resolve();
  #turn: { stop: AbortController; ended: Promise<acp.PromptResponse> } | undefined;
  #contextTokens = 0;
  #showsPlan = false;

  private constructor(client: acp.AgentContext, root: string, prices: PriceOverrides | undefined) {
    this.#client = client;
    this.#updates = new Updates(root);
    this.#prices = prices;
  }

  static async open(
    client: acp.AgentContext,
    flags: RunOptions,
    { cwd, sessionId, mcpServers = [] }: { cwd: string; sessionId?: string; mcpServers?: acp.McpServer[] },
  ): Promise<Session> {
    const options = await harnessOptions({ ...flags, inPlace: true }, cwd);
    const session = new Session(client, checkoutRoot(cwd, true), options.config?.prices);
    const warn = (text: string): void => session.#send(noting(text));
    const onEvent = (event: Progress): void => session.#show(event);
    const confirm = async (question: string, about?: ConsentRequest): Promise<boolean> =>
      about !== undefined && session.#ask(question, about);
    session.#chat = await openChat({ ...options, resume: sessionId, warn, onEvent, confirm }, mcpServers, warn);
    session.#send({ sessionUpdate: "available_commands_update", availableCommands: COMMANDS });
    // By then the response with the id has been written.
    setTimeout(() => session.#flush());
    return session;
  }

  get id(): string {
    return this.#chat.id;
  }

  modes(): acp.SessionModeState {
    return { currentModeId: this.#chat.mode, availableModes: MODES };
  }

  setMode(mode: string): void {
    this.#chat.setMode(mode as ChatMode);
  }

  async replay(): Promise<void> {
    this.#flush();
    for (const item of this.#chat.history()) this.#send(this.#updates.of(item));
    await this.#sent;
  }

  /** Words that come during a turn steer it, and their request ends with that turn. */
  async prompt(blocks: acp.ContentBlock[], signal: AbortSignal): Promise<acp.PromptResponse> {
    const message = messageOf(blocks);
    const isPlain = !message.context && message.images.length === 0 && !message.text.startsWith("/");
    while (this.#turn) {
      const { stop, ended } = this.#turn;
      if (isPlain && !stop.signal.aborted && this.#chat.steer(message.text)) return ended;
      await ended.catch(() => {});
    }
    this.#flush();
    const stop = new AbortController();
    const joined = AbortSignal.any([stop.signal, signal]);
    const ended = this.#take(message, joined)
      .then((outcome) => this.#end(outcome, joined))
      .finally(async () => {
        await this.#sent;
        this.#turn = undefined;
      });
    this.#turn = { stop, ended };
    return ended;
  }

  cancel(): void {
    this.#turn?.stop.abort();
  }

  close(): Promise<void> {
    this.cancel();
    return this.#chat.close();
  }

  async #take({ text, ...material }: ReturnType<typeof messageOf>, signal: AbortSignal): Promise<Outcome | undefined> {
    const chat = this.#chat;
    const [, command, argument] = /^\/(\w+)(?: +(\S+))?$/.exec(text) ?? [];
    if (command === "continue") return chat.resume({ signal });
    if (command === "undo") this.#send(noting(`Undone: ${(await chat.undo()).join(", ") || "nothing"}`));
    else if (command === "clear") await chat.clear().then(() => this.#send(noting("The conversation starts afresh.")));
    else if (command === "model") {
      if (argument) await chat.setModel(argument);
      this.#send(noting(`The model is ${chat.model}.`));
    } else return chat.send(text, { ...material, signal });
    return undefined;
  }

  #end(outcome: Outcome | undefined, signal: AbortSignal): acp.PromptResponse {
    if (signal.aborted) {
      this.#chat.unheard();
      return { stopReason: "cancelled" };
    }
    if (outcome?.status === "replied") {
      // Nothing tells which steps are done, so the plan goes once a turn has worked on it.
      const entries = this.#chat.mode === "plan" ? planOf(outcome.text) : [];
      if (entries.length > 0 || (this.#showsPlan && this.#chat.mode !== "plan")) {
        this.#send({ sessionUpdate: "plan", entries });
        this.#showsPlan = entries.length > 0;
      }
    }
    if (outcome?.status !== "stopped") return { stopReason: "end_turn" };
    if (outcome.reason !== "budget" && outcome.reason !== "limit")
      throw new DevflowError(outcome.reason, outcome.message);
    this.#send(noting(outcome.message));
    return { stopReason: outcome.reason === "budget" ? "max_tokens" : "max_turn_requests" };
  }

  #show(event: Progress): void {
    if (event.type === "response") this.#contextTokens = event.contextTokens;
    this.#send(this.#updates.of(event));
    if (event.type !== "usage") return;
    this.#send({
      sessionUpdate: "usage_update",
      used: Math.round(this.#contextTokens),
      size: modelProfile(this.#chat.model, this.#prices).window,
      cost: event.cost === undefined ? undefined : { amount: event.cost, currency: "USD" },
    });
  }

  async #ask(
    question: string,
    { id, subject, signal = new AbortController().signal }: ConsentRequest,
  ): Promise<boolean> {
    await this.#sent;
    if (signal.aborted) return false;
    const toolCall = { toolCallId: this.#updates.toolCallId(id), title: subject, content: [textContent(question)] };
    const request: acp.RequestPermissionRequest = { sessionId: this.id, toolCall, options: ANSWERS };
    const asked = this.#client.request(acp.methods.client.session.requestPermission, request);
    const isAllowed = asked.then(({ outcome }) => outcome.outcome === "selected" && outcome.optionId === "allow");
    return Promise.race([isAllowed.catch(() => false), once(signal, "abort").then(() => false)]);
  }

  #flush(): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const each of early) this.#send(each);
  }

  #send(change: acp.SessionUpdate | undefined): void {
    if (!change) return;
    if (this.#early) this.#early.push(change);
    // A closed connection ends the session anyway.
    else
      this.#sent = this.#client
        .notify(acp.methods.client.session.update, { sessionId: this.id, update: change })
        .catch(() => {});
  }
}
