import { createInterface } from "node:readline";
import type { Progress } from "@devflow/harness/runs";
import type { Controls, Frontend } from "./frontend.js";
import { logLine } from "./progress.js";
import { hasTerminal, plainText, talkThrough } from "./terminal.js";

/** A chat through pipes: each line is a message, replies stream to stdout, and the rest goes to stderr. */
export class PlainChat implements Frontend {
  readonly #lines = createInterface({ input: process.stdin });
  readonly #queue: string[] = [];
  #controls: Controls | undefined;
  #closed = false;
  #midLine = false;
  #wake: () => void = () => {};

  constructor() {
    this.#lines.on("line", (line) => {
      this.#queue.push(line);
      this.#wake();
    });
    this.#lines.on("close", () => {
      this.#closed = true;
      this.#wake();
    });
    process.on("SIGINT", () => (this.#controls ? this.#controls.interrupt() : this.leave()));
    talkThrough(this);
  }

  async read(prompt = "> ", signal?: AbortSignal): Promise<string | undefined> {
    if (hasTerminal() && !this.#closed) process.stderr.write(prompt);
    signal?.addEventListener("abort", () => this.#wake(), { once: true });
    while (this.#queue.length === 0 && !this.#closed && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#queue.shift()?.trim();
  }

  /** Only an answer typed after the question counts. What was typed ahead stays a message. */
  async ask(question: string, hint: string, signal?: AbortSignal): Promise<string | undefined> {
    const typedAhead = this.#queue.splice(0);
    this.say(question);
    const answer = await this.read(`${hint}: `, signal);
    this.#queue.unshift(...typedAhead);
    return answer;
  }

  during<Result>(controls: Controls, work: () => Promise<Result>): Promise<Result> {
    this.#controls = controls;
    return work().finally(() => {
      this.#controls = undefined;
    });
  }

  show(event: Progress): void {
    if (event.type === "text") {
      process.stdout.write(plainText(event.text));
      this.#midLine = !event.text.endsWith("\n");
      return;
    }
    const line = logLine(event);
    if (line) this.say(line);
  }

  showPatch(patch: string): void {
    this.say(patch);
  }

  say(text: string): void {
    if (this.#midLine) process.stdout.write("\n");
    this.#midLine = false;
    console.error(plainText(text));
  }

  leave(): void {
    this.#controls?.interrupt();
    this.#queue.length = 0;
    this.#lines.close();
  }

  async close(): Promise<void> {
    this.#lines.close();
    talkThrough();
  }
}
