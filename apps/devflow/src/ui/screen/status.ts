import type { Progress } from "@devflow/harness";
import { count, counted, dollars } from "../format.js";

const SPINNER = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"];
export const FRAME_MS = 120;

type Usage = Pick<Extract<Progress, { type: "usage" }>, "requests" | "inputTokens" | "outputTokens"> & {
  cost?: number | null;
};

export const describeSpending = ({ requests, cost, inputTokens, outputTokens }: Usage): string =>
  `${counted(requests, "request")} · ${typeof cost === "number" ? dollars(cost) : `${count(inputTokens + outputTokens)} tokens`}`;

/** What the live lines say about the work and its cost. */
export class Status {
  usage: Usage | undefined;
  stage = "";
  contextTokens = 0;
  #doing = "";
  /** The engine's own, which may run while the model works. */
  #command = "";
  #since = 0;

  begin(doing = "Working"): void {
    this.#doing = doing;
    this.#command = "";
    this.#since = Date.now();
  }

  note(event: Progress): void {
    if (event.type === "usage") this.usage = event;
    if (event.type === "request" || event.type === "response") this.contextTokens = event.contextTokens;
    if (event.type === "stage-start") [this.stage, this.contextTokens] = [event.stage, 0];
    if (event.type === "command") this.#command = `$ ${event.command}`;
    else if (event.type === "command-result" || event.type === "stage-start") this.#command = "";
    if (event.type === "request") this.#doing = "Waiting for the model";
    else if (event.type === "text") this.#doing = "Writing";
    else if (event.type === "stage-start" || event.type === "tool-result") this.#doing = "Working";
  }

  /** The spinner, the words and the time so far. */
  activity(doing = this.#command || this.#doing): [string, string, string] {
    const elapsed = Date.now() - this.#since;
    const seconds = Math.floor(elapsed / 1000);
    const time = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    return [SPINNER[Math.floor(elapsed / FRAME_MS) % SPINNER.length] ?? "", doing, time];
  }

  figures(): string {
    const context = this.contextTokens > 0 && `context ${count(this.contextTokens)}`;
    return [context, this.usage?.requests && describeSpending(this.usage)].filter(Boolean).join(" · ");
  }
}
