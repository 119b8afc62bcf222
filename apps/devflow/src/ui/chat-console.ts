import { createInterface, type Interface } from "node:readline";
import type { Progress } from "@devflow/harness/runs";
import { logLine, oneLine } from "./progress.js";
import { hasTerminal, plainText } from "./terminal.js";

/** Lines that arrive within this time of each other were pasted, and make one message. */
const PASTE_MS = 30;

/** The chat's plain interface: replies stream to stdout; the prompt and actions go to stderr. */
export class ChatConsole {
  readonly #lines: Interface;
  readonly #queue: string[] = [];
  #closed = false;
  #midLine = false;
  #wake: () => void = () => {};

  constructor(onInterrupt: () => void) {
    this.#lines = createInterface({ input: process.stdin, output: process.stderr, terminal: hasTerminal() });
    this.#lines.on("line", (line) => {
      this.#queue.push(line);
      this.#wake();
    });
    this.#lines.on("close", () => {
      this.#closed = true;
      this.#wake();
    });
    this.#lines.on("SIGINT", onInterrupt);
    process.on("SIGINT", onInterrupt);
  }

  /** The next message, or undefined once input has ended or the signal aborts. */
  async read(prompt: string, signal?: AbortSignal): Promise<string | undefined> {
    if (hasTerminal() && !this.#closed) {
      this.#lines.setPrompt(prompt);
      this.#lines.prompt(true);
    }
    signal?.addEventListener("abort", () => this.#wake(), { once: true });
    while (this.#queue.length === 0 && !this.#closed && !signal?.aborted) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    if (!hasTerminal()) return this.#queue.shift();
    await new Promise((resolve) => setTimeout(resolve, PASTE_MS));
    return this.#queue.length > 0 ? this.#queue.splice(0).join("\n") : undefined;
  }

  /** Only an answer typed after the question counts. What was typed ahead stays a message. */
  async confirm(question: string, signal?: AbortSignal): Promise<boolean> {
    if (!hasTerminal()) return false;
    const typedAhead = this.#queue.splice(0);
    this.say(question.trimEnd());
    const answer = await this.read("[y/N] ", signal);
    this.#queue.unshift(...typedAhead);
    return /^y(es)?$/i.test(answer?.trim() ?? "");
  }

  show(event: Progress): void {
    if (event.type === "text") {
      process.stdout.write(plainText(event.text));
      this.#midLine = !event.text.endsWith("\n");
      return;
    }
    const line = logLine(event);
    if (line) this.say(oneLine(line));
  }

  say(text: string): void {
    if (this.#midLine) process.stdout.write("\n");
    this.#midLine = false;
    console.error(plainText(text));
  }

  close(): void {
    this.#lines.close();
  }
}
