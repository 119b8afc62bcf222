import { DevflowError, inputError } from "@devflow/core/errors";

interface Idling {
  limitMs(): number;
  /** A pause that will outlast the cache is cheaper with a handoff written while it is still warm. */
  handOff(): Promise<unknown>;
}

/** Lets a chat do one thing at a time, and use the pauses between. */
export class Turns {
  readonly #id: string;
  readonly #idling: Idling;
  readonly #closing = new AbortController();
  #working: Promise<unknown> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #handingOff: Promise<unknown> | undefined;

  constructor(id: string, idling: Idling) {
    this.#id = id;
    this.#idling = idling;
    this.#rest();
  }

  /** `work` gets a signal that closing aborts too. */
  async alone<Result>(work: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.#closing.signal.aborted) throw inputError("chat-closed", `Chat ${this.#id} is closed.`);
    if (this.#working) throw new DevflowError("agent-busy", "The agent is still working on an earlier call.");
    const result = work(AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])])).finally(() => {
      this.#working = undefined;
    });
    this.#working = result;
    return result;
  }

  /** For work that needs the agent. */
  async awake<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.#wake();
    return work().finally(() => this.#rest());
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([this.#working]);
    await this.#wake();
  }

  #rest(): void {
    const handOff = (): void => {
      this.#handingOff = this.#idling.handOff().catch(() => false);
    };
    this.#idle = setTimeout(handOff, this.#idling.limitMs()).unref();
  }

  async #wake(): Promise<void> {
    clearTimeout(this.#idle);
    await this.#handingOff;
  }
}
