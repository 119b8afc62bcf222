import type { Round } from "../rounds/round.js";
import type { EditGate } from "./setup.js";

type GateEffect = "none" | "nudged" | "denied" | "batched";

/** Follows runs of single-edit rounds. After a denial, the rest of the run goes out in the one batch that replaces it. */
export class GateRun {
  readonly #gate: EditGate;
  #round = 0;
  #denials = 0;
  #model: "editing" | "persuaded" | "batching" = "editing";

  constructor(gate: EditGate) {
    this.#gate = gate;
  }

  next(round: Round): GateEffect {
    const singleEdits = round.calls.length > 0 && round.calls.every((call) => call.edit === "single");
    if (!singleEdits || round.merge !== "edit") {
      this.#round = 0;
      this.#denials = 0;
      this.#model = "editing";
    }
    if (!singleEdits) return "none";
    if (this.#model === "batching") return "batched";
    if (this.#model === "persuaded") {
      this.#model = "batching";
      return "none";
    }

    const verdict = this.#gate.decide({ round: ++this.#round, denials: this.#denials });
    if (verdict === "deny") {
      this.#denials++;
      this.#model = "batching";
      return "denied";
    }
    if (verdict === "nudge" && this.#gate.nudgeWorks) this.#model = "persuaded";
    return verdict === "nudge" ? "nudged" : "none";
  }
}
