import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { execa, type ResultPromise } from "execa";
import type { Env } from "./driver.js";

const STDERR_CHARS = 600;

/** A host's process, spoken to in JSON lines. It never keeps this process alive, and ends with it. */
export class HostProcess {
  readonly #child: ResultPromise<{ reject: false; buffer: false }>;
  readonly #lines: AsyncIterableIterator<string>;
  #stderr = "";

  constructor(command: string, args: string[], { cwd, env }: { cwd: string; env: Env }) {
    this.#child = execa(command, args, { cwd, env, extendEnv: false, reject: false, buffer: false });
    const { stdout, stderr } = this.#child;
    this.#lines = createInterface({ input: stdout })[Symbol.asyncIterator]();
    stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR_CHARS);
    });
    this.#hold("unref");
  }

  get running(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  write(message: object): void {
    if (this.#child.stdin.writable) this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** The next message. Throws, with the host's last words, once its output has ended. */
  async read<Message>(): Promise<Message> {
    for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
      // Launchers and update notices write plain lines between the messages.
      if (line.value.startsWith("{")) return JSON.parse(line.value);
    }
    const { exitCode, signal, code } = await this.#child;
    throw new Error(`It ended with ${code ?? signal ?? `exit code ${exitCode}`}. ${this.#stderr}`.trim());
  }

  async end(): Promise<void> {
    this.#hold("ref");
    this.#child.kill();
    await this.#child;
  }

  #hold(how: "ref" | "unref"): void {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, stdin, stdout, stderr]) (handle as Partial<Socket>)[how]?.();
  }
}
