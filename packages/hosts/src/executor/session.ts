import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import {
  type CallPart,
  callsOf,
  type Message,
  ModelError,
  type ModelReply,
  type ModelRequest,
  renderMessages,
  textOf,
} from "@devflow/agent/custom-model";
import type { Answer, Bridge } from "./bridge.js";
import type { HostDriver, HostEvent, HostLink, Launch } from "./driver.js";
import { HostProcess } from "./process.js";

type SessionOptions = Pick<Launch, "env" | "model" | "effort" | "baseUrl" | "hasPrice">;

interface HostReply extends ModelReply {
  model: string;
  window?: number;
}

const RESTART =
  "Your conversation so far follows. Go on from its end with real tool calls, and do not repeat finished work.";

const fingerprint = ({ system, tools }: ModelRequest, messages: Message[]): string =>
  JSON.stringify([system, tools, renderMessages(messages)]);

function userText(messages: Message[]): string {
  return messages
    .flatMap((message) =>
      message.role === "user" ? textOf(message.content.filter((part) => part.type === "text")) : [],
    )
    .join("\n\n");
}

/** A host takes no message in the middle of a turn, so whatever follows the results rides on the last of them. */
function answersTo(calls: CallPart[], added: Message[]): Answer[] {
  const results = added.flatMap((message) => (message.role === "tool" ? message.content : []));
  return calls.map(({ toolCallId, toolName: name, input }, at) => {
    const result = results.find((part) => part.type === "tool-result" && part.toolCallId === toolCallId);
    const output = result?.type === "tool-result" ? result.output : undefined;
    const texts = [output && "value" in output ? output.value : "", at === calls.length - 1 ? userText(added) : ""];
    return { name, input, text: texts.filter(Boolean).join("\n\n"), isError: output?.type === "error-text" };
  });
}

/** One conversation in one process of the host, which advances by exactly one model request for each of ours. */
export class HostSession {
  readonly #host: HostDriver;
  readonly #options: SessionOptions;
  readonly #dir = mkdtempSync(path.join(tmpdir(), "devflow-host-"));
  readonly #removeDir = (): void => {
    try {
      rmSync(this.#dir, { recursive: true, force: true });
    } catch {
      // Windows holds the folder of a process that is still ending. It is temporary, and its secret is dead.
    }
  };
  readonly #processes: HostProcess[] = [];
  #bridge: Bridge | undefined;
  #link: HostLink | undefined;
  /** What the host has seen and said, and the calls on which it waits. */
  #seen = { length: 0, fingerprint: "", calls: [] as CallPart[] };
  #closed = false;

  constructor(host: HostDriver, options: SessionOptions) {
    this.#host = host;
    this.#options = options;
    process.once("exit", this.#removeDir);
  }

  /** Whether the host still runs, and this request only adds to what it has seen. */
  canContinue(request: ModelRequest): boolean {
    if (this.#closed || !this.#processes.at(-1)?.running) return false;
    return fingerprint(request, request.messages.slice(0, this.#seen.length)) === this.#seen.fingerprint;
  }

  async reply(request: ModelRequest): Promise<HostReply> {
    const link = await this.#advance(request);
    const event = await this.#next(link, request);
    if (event.type === "idle") throw new Error("It ended its turn without a reply.");
    const ignored = this.#bridge?.unclaimed[0];
    if (ignored) {
      const message = `${this.#host.command} did not take the result of ${ignored.name}. Check that its settings allow ${link.toolPrefix}${ignored.name}.`;
      throw new ModelError("busy", message, { wasted: event.reply });
    }

    const offered = new Set(request.tools.map(({ name }) => link.toolPrefix + name));
    const { content: raw, cutOff } = event.reply;
    const content = raw.map((part) =>
      part.type === "tool-call" ? { ...part, toolName: part.toolName.replace(link.toolPrefix, "") } : part,
    );
    const messages: Message[] = [...request.messages, { role: "assistant", content }];
    this.#seen = { length: messages.length, fingerprint: fingerprint(request, messages), calls: callsOf(content) };
    // Hosts mend such replies by themselves, with requests that no budget has seen.
    if (cutOff || raw.length === 0 || callsOf(raw).some((call) => call.malformed || !offered.has(call.toolName))) {
      await this.close();
    }
    return { ...event.reply, content, model: event.model, window: event.window };
  }

  /** The host goes first: it would take a closed bridge for a failed tool, and ask the model what to do. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#processes.map((host) => host.end()));
    this.#bridge?.close();
    process.off("exit", this.#removeDir);
    this.#removeDir();
  }

  async #advance(request: ModelRequest): Promise<HostLink> {
    const { messages } = request;
    const added = messages.slice(this.#seen.length);
    if (!this.#link) {
      this.#link = await this.#connect(request);
      const isNew = messages.every(({ role }) => role === "user");
      this.#link.say(isNew ? userText(messages) : `${RESTART}\n\n${renderMessages(messages)}`);
    } else if (this.#seen.calls.length > 0) this.#bridge?.release(answersTo(this.#seen.calls, added));
    else {
      const event = await this.#next(this.#link, { onText: () => {} });
      if (event.type === "reply")
        throw new ModelError("busy", `${this.#host.command} went on unasked.`, { wasted: event.reply });
      this.#link.say(userText(added));
    }
    return this.#link;
  }

  async #next(
    { events }: HostLink,
    { onText, onNote }: Pick<ModelRequest, "onText" | "onNote">,
  ): Promise<Extract<HostEvent, { type: "reply" | "idle" }>> {
    for (;;) {
      const event: HostEvent = (await events.next()).value;
      if (event.type === "failed") throw new Error(event.message);
      if (event.type === "reply" || event.type === "idle") return event;
      (event.type === "text" ? onText : onNote)?.(event.text);
    }
  }

  async #connect({ system, tools }: ModelRequest): Promise<HostLink> {
    const { env } = this.#options;
    const cwd = path.join(this.#dir, "empty");
    mkdirSync(cwd);
    const { openBridge } = await import("./bridge.js");
    this.#bridge = await openBridge(tools);
    const noProxy = [env.no_proxy ?? env.NO_PROXY, "127.0.0.1"].filter(Boolean).join(",");
    return this.#host.connect({
      ...this.#options,
      system,
      bridge: this.#bridge.address,
      writeFile: (name, content) => {
        const file = path.join(this.#dir, name);
        writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
        return file;
      },
      spawn: (args, added) => {
        if (this.#closed) throw new Error("It was stopped while starting.");
        const whole = { ...env, ...added, PWD: cwd, NO_PROXY: noProxy, no_proxy: noProxy };
        const host = new HostProcess(this.#host.command, args, { cwd, env: whole });
        this.#processes.push(host);
        return host;
      },
    });
  }
}
