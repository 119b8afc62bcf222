import type { LanguageModelV3Usage, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ModelReply } from "./model.js";

/** The fields of vendors' usage that an SDK may leave out of its own counts. */
interface RawUsage {
  prompt_tokens?: number;
  total_tokens?: number;
  /** DeepSeek's, Kimi's and LiteLLM's names for cache hits. */
  prompt_cache_hit_tokens?: number;
  cached_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  prompt_tokens_details?: { cache_write_tokens?: number };
  cache_creation?: { ephemeral_1h_input_tokens?: number };
  cost?: unknown;
  /** With the user's own key at OpenRouter, `cost` is only OpenRouter's fee. */
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number };
}

const firstCount = (...values: unknown[]): number =>
  values.find((value): value is number => Number.isFinite(value) && Number(value) > 0) ?? 0;

/** What a request was billed for, as far as the provider says. */
export function readBill(
  { inputTokens: input, outputTokens, raw: given }: LanguageModelV3Usage,
  metadata: SharedV3ProviderMetadata = {},
): Pick<ModelReply, "usage" | "cost" | "tier"> {
  if (!input.total) return {};
  const raw = (given ?? {}) as RawUsage;
  const cacheRead = firstCount(
    input.cacheRead,
    raw.prompt_cache_hit_tokens,
    raw.cached_tokens,
    raw.cache_read_input_tokens,
  );
  const cacheWrite = firstCount(
    input.cacheWrite,
    raw.prompt_tokens_details?.cache_write_tokens,
    raw.cache_creation_input_tokens,
  );
  const cacheWrite1h = Math.min(cacheWrite, firstCount(raw.cache_creation?.ephemeral_1h_input_tokens));
  const stated = outputTokens.total ?? 0;
  // Gemini and Grok count thinking only in the total, and charge it as output.
  const unstated = firstCount(Number(raw.total_tokens) - Number(raw.prompt_tokens) - stated);
  const upstream = raw.is_byok ? firstCount(raw.cost_details?.upstream_inference_cost) : 0;
  return {
    usage: {
      uncached: Math.max(0, input.total - cacheRead - cacheWrite),
      cacheRead,
      cacheWrite5m: cacheWrite - cacheWrite1h,
      cacheWrite1h,
      output: stated + unstated,
      reasoning: firstCount(outputTokens.reasoning, unstated),
    },
    cost: typeof raw.cost === "number" && raw.cost >= 0 ? raw.cost + upstream : undefined,
    // The tier that served the request may not be the one asked for.
    tier: Object.values(metadata).some(({ serviceTier }) => serviceTier === "flex") ? "flex" : undefined,
  };
}
