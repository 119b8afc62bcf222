import { APICallError } from "@ai-sdk/provider";
import { messageOf } from "@devflow/core/errors";
import { clipToTokens } from "@devflow/core/tokens";
import { type FailureKind, ModelError, type ModelReply } from "./model.js";

export interface Endpoint {
  baseUrl: string;
  apiKey?: string;
  keyVariable?: string;
}

const OVERFLOW = new RegExp(
  [
    "(prompt|input|request|conversation|messages?) (is |are |was )?too (long|large)",
    "context[ _-](length|window|size|limit|overflow)",
    "max(imum)?[ _-](context|prompt|input|model[ _]len|allowed input|sequence)",
    "(input|prompt) token count|range of input length|request_too_large",
    "(input|prompt)s?\\b.{0,60}(exceed|longer than|must have less than|must be <=)",
    "reduce the length|model token limit|too many (input |total text )?(tokens|bytes)|tokens? limit exceeded",
    "(上下文|输入|prompt).{0,20}(超长|过长|超过|超出)",
  ].join("|"),
  "i",
);
const OUT_OF_CREDIT = /insufficient[_ ](quota|balance|credit)|exceeded your current quota|credit balance|余额不足/i;
const RATE_LIMIT = /rate.?limit|throttl|too many requests|please wait|resource.exhausted/i;
/** Google and OpenAI put the pause in the error's text. */
const STATED_PAUSE = /(?:retry in|try again in|retryDelay\W+)\s*(?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)(ms|s))?/i;
const DETAIL_TOKENS = 100;
/** Shorter values are placeholders for servers that want no key, and would match ordinary words. */
const SHORTEST_KEY = 8;

/** Whether a provider's message says that the prompt does not fit the model's window. */
export function isOverflowMessage(message: string): boolean {
  return OVERFLOW.test(message);
}

function statedPauseMs(body: string): number | undefined {
  const [, hours = 0, minutes = 0, rest = 0, unit] = STATED_PAUSE.exec(body) ?? [];
  return (Number(hours) * 60 + Number(minutes)) * 60_000 + Number(rest) * (unit === "ms" ? 1 : 1000) || undefined;
}

function retryAfterMs(body: string, headers: Record<string, string> = {}): number | undefined {
  const { "retry-after-ms": milliseconds, "retry-after": after = "" } = headers;
  const candidates = [Number(milliseconds), after ? Number(after) * 1000 : Number.NaN, Date.parse(after) - Date.now()];
  return candidates.find((value) => value >= 0) ?? statedPauseMs(body);
}

/** `status` is absent for an error inside a stream. */
function kindOf(body: string, status?: number): FailureKind {
  // Google words its limit for a minute as OpenAI does an empty account, but names a pause.
  if (OUT_OF_CREDIT.test(body) && !statedPauseMs(body)) return "refused";
  if (status === 429 || (status === undefined && RATE_LIMIT.test(body))) return "limited";
  if (status === 413 || isOverflowMessage(body)) return "overflow";
  return status === undefined || status === 408 || status === 409 || status >= 498 ? "busy" : "refused";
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
export function toModelError(error: unknown, endpoint: Endpoint, received: ModelReply): ModelError {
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
      return new ModelError(kindOf(responseBody, status), message, {
        retryAfterMs: retryAfterMs(responseBody, responseHeaders),
      });
    }
  }
  const detail = rootMessage(error);
  const wasted = received.content.length > 0 || received.usage ? received : undefined;
  const details = { wasted, retryAfterMs: statedPauseMs(detail) };
  return new ModelError(kindOf(detail), `The reply from ${baseUrl} failed: ${quote(detail)}.`, details);
}
