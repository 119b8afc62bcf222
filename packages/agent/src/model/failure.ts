import { APICallError } from "@ai-sdk/provider";
import { messageOf } from "@devflow/core/errors";
import { clipToTokens } from "@devflow/core/tokens";
import { type FailureKind, ModelError, type ReplyPart } from "./model.js";

interface Endpoint {
  baseUrl: string;
  apiKey?: string;
  keyVariable?: string;
}

const OVERFLOW =
  /(prompt|input) (is )?too long|context[ _-](length|window|size|limit)|maximum (context|prompt)|input token count|request_too_large/i;
const OUT_OF_CREDIT = /insufficient_quota|exceeded your current quota|credit balance/i;
const DETAIL_TOKENS = 100;
/** Shorter values are placeholders for servers that want no key, and would match ordinary words. */
const SHORTEST_KEY = 8;

/** Whether a provider's message says that the prompt does not fit the model's window. */
export function isOverflowMessage(message: string): boolean {
  return OVERFLOW.test(message);
}

function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const { "retry-after-ms": milliseconds, "retry-after": after = "" } = headers;
  const candidates = [Number(milliseconds), after ? Number(after) * 1000 : Number.NaN, Date.parse(after) - Date.now()];
  return candidates.find((value) => value >= 0);
}

function kindOfStatus(status: number, body: string): FailureKind {
  if (status === 429) return OUT_OF_CREDIT.test(body) ? "refused" : "busy";
  if (status === 413 || isOverflowMessage(body)) return "overflow";
  return status === 408 || status === 409 || status >= 500 ? "busy" : "refused";
}

function advice(status: number, { keyVariable }: Endpoint): string {
  if ((status === 401 || status === 403) && keyVariable) return ` Check ${keyVariable}.`;
  if (status < 400) return " Redirects are not followed: give the final address as the base URL.";
  return status === 404 ? " Check the model's name and the base URL." : "";
}

function rootMessage(error: unknown): string {
  if (error instanceof AggregateError) return rootMessage(error.errors[0]);
  if (error instanceof Error) return error.cause instanceof Error ? rootMessage(error.cause) : error.message;
  // Errors inside a stream are plain JSON.
  return typeof error === "object" ? JSON.stringify(error) : messageOf(error);
}

/** Says what went wrong in the user's terms, and whether trying again can help. The key never appears in it. */
export function toModelError(error: unknown, endpoint: Endpoint, received: ReplyPart[]): ModelError {
  if (error instanceof ModelError) return error;
  const { baseUrl, apiKey = "" } = endpoint;
  const quote = (text: string): string => {
    const safe = apiKey.length < SHORTEST_KEY ? text : text.replaceAll(apiKey, "[key]");
    return clipToTokens(safe.replaceAll(/\s+/g, " ").trim(), DETAIL_TOKENS).replace(/\.$/, "");
  };
  if (APICallError.isInstance(error)) {
    const { statusCode: status, responseBody = "", responseHeaders } = error;
    if (status === undefined) {
      return new ModelError("unreachable", `Cannot reach ${baseUrl}: ${quote(rootMessage(error))}.`);
    }
    if (status >= 300) {
      const detail = quote((error.data ? error.message : responseBody) || error.message);
      const message = `${baseUrl} answered ${status}: ${detail}.${advice(status, endpoint)}`;
      return new ModelError(kindOfStatus(status, responseBody), message, {
        retryAfterMs: retryAfterMs(responseHeaders),
      });
    }
  }
  const detail = rootMessage(error);
  const kind = isOverflowMessage(detail) ? "overflow" : OUT_OF_CREDIT.test(detail) ? "refused" : "busy";
  const wasted = received.length > 0 ? { content: received } : undefined;
  return new ModelError(kind, `The reply from ${baseUrl} failed: ${quote(detail)}.`, { wasted });
}
