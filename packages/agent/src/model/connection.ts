import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";

export interface Connection {
  languageModel: LanguageModelV3;
  /** Adds the provider's own options. `breakpoints` are the indexes in `call.prompt` that end a prefix worth caching. */
  adapt?(call: LanguageModelV3CallOptions, breakpoints: number[]): LanguageModelV3CallOptions;
}

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** Anthropic's and OpenRouter's SDKs read these marks. Others pass them over, so any model may be given them. */
export function withCacheMarks(call: LanguageModelV3CallOptions, breakpoints: number[]): LanguageModelV3CallOptions {
  const prompt = call.prompt.map((message, at) =>
    breakpoints.includes(at) ? { ...message, providerOptions: CACHED } : message,
  );
  return { ...call, prompt };
}
