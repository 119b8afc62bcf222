import type { LanguageModelV3 } from "@ai-sdk/provider";
import { inputError } from "@devflow/core/errors";
import { modelProfile } from "@devflow/ledger/prices";
import { type Connection, withCacheMarks } from "./connection.js";
import { type Endpoint, toModelError } from "./failure.js";
import { type Model, ModelError, type ModelReply, type ModelRequest } from "./model.js";
import { streamReply } from "./stream.js";

/** A model that hides its thinking sends nothing but keep-alives for minutes. */
const STALL_MS = 8 * 60_000;

/** One request through an AI SDK provider. It fails with a `ModelError`, also when the reply stops advancing. */
export async function sendThrough(
  connection: Connection,
  request: ModelRequest,
  { stallMs = STALL_MS, ...endpoint }: Endpoint & { stallMs?: number },
): Promise<ModelReply> {
  const received: ModelReply = { content: [] };
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), stallMs);
  const signal = AbortSignal.any([stall.signal, ...(request.signal ? [request.signal] : [])]);
  try {
    return await streamReply(connection, { ...request, signal }, received, () => timer.refresh());
  } catch (error) {
    if (!stall.signal.aborted) throw toModelError(error, endpoint, received);
    const message = `The reply from ${endpoint.baseUrl} made no progress for ${stallMs / 1000} seconds.`;
    throw new ModelError("stalled", message, { wasted: received.content.length > 0 ? received : undefined });
  } finally {
    clearTimeout(timer);
  }
}

/** A model that the caller made with an AI SDK provider, whose key and address are that provider's business. */
function fromLanguageModel(languageModel: LanguageModelV3): Model {
  const id = `${languageModel.provider.split(".")[0]}/${languageModel.modelId}`;
  return {
    id,
    profile: modelProfile(id),
    stateless: true,
    takesImages: true,
    reply: (request) => sendThrough({ languageModel, adapt: withCacheMarks }, request, { baseUrl: id }),
  };
}

/** Takes one of our own models as it is, and wraps an AI SDK model. */
export function toModel(given: Model | LanguageModelV3): Model {
  if (typeof given === "object" && "doStream" in given) return fromLanguageModel(given);
  if (typeof given?.reply === "function") return given;
  throw inputError(
    "bad-model",
    'The model must be an AI SDK model, or come from resolveModel({ model: "PROVIDER/NAME", env }).',
  );
}
