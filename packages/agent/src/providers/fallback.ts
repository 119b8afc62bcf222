import { ModelError } from "../model/model.js";

const NAMES_REASONING =
  /effort|thinking[_ ]?(level|budget|config)|(adaptive|support) (thinking|reasoning)|encrypted content is not supported/i;
const NAMES_TIER = /service[_ ]?tier|flex/i;
/** Going back and forth between tiers may lose the cache, so a busy one is left alone for a while. */
const FLEX_PAUSE_MS = 5 * 60_000;

/** The optional settings of a model's requests. Those that it turns down are left out from then on. */
export class OptionalSettings {
  readonly #effort: string | undefined;
  #plain = false;
  #flexFrom: number;

  constructor(effort: string | undefined, flex: boolean) {
    this.#effort = effort;
    this.#flexFrom = flex ? 0 : Number.POSITIVE_INFINITY;
  }

  get now(): { effort: string | undefined; plain: boolean; tier: "flex" | undefined } {
    const plain = this.#plain;
    return { effort: plain ? undefined : this.#effort, plain, tier: Date.now() >= this.#flexFrom ? "flex" : undefined };
  }

  /** If leaving out a setting that was `sent` may mend the failure, the result asks for another try at once. */
  learn(error: ModelError, sent: OptionalSettings["now"]): ModelError {
    const { kind, message, details } = error;
    const again = (change: string): ModelError =>
      new ModelError("busy", `${message} ${change}`, { ...details, retryAfterMs: 0 });
    const isRejected = kind === "refused" && /answered 4(00|22)/.test(message);
    if (sent.tier && (isRejected ? NAMES_TIER.test(message) : kind !== "refused" && kind !== "overflow")) {
      this.#flexFrom = isRejected ? Number.POSITIVE_INFINITY : Date.now() + FLEX_PAUSE_MS;
      return again("Going on at the standard tier and its price.");
    }
    if (!isRejected || sent.plain || !NAMES_REASONING.test(message)) return error;
    this.#plain = true;
    return again("Going on with the model's own reasoning settings.");
  }
}
