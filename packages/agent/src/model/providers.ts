import { createHash } from "node:crypto";
import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";

export interface ProviderSettings {
  /** The part of `provider/name` after the first slash. */
  name: string;
  baseUrl: string;
  apiKey: string | undefined;
  effort: string | undefined;
  /** Goes through the user's proxy, and follows no redirect. */
  fetch: typeof fetch;
}

export interface Connection {
  languageModel: LanguageModelV3;
  /** Adds the provider's own options. `breakpoints` are the indexes in `call.prompt` that end a prefix worth caching. */
  adapt?(call: LanguageModelV3CallOptions, breakpoints: number[]): LanguageModelV3CallOptions;
}

/** Makes an AI SDK provider available as `name/<model>`. */
export interface Provider {
  name: string;
  /** The environment variable that holds the key. It is required unless `keyOptional` is set. */
  keyVariable?: string;
  keyOptional?: boolean;
  baseUrlVariable?: string;
  defaultBaseUrl?: string;
  /** The efforts it accepts. Without a list, any is passed on. */
  efforts?: string[];
  /** Called before the first request, so import the SDK here. */
  create(settings: ProviderSettings): Connection | Promise<Connection>;
}

/** Leaves room for long reasoning and a large batch. The SDK lowers it for models that allow less. */
const ANTHROPIC_OUTPUT_TOKENS = 64_000;
const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** Only Anthropic's SDK reads these marks, so any model may be given them. */
export const withCacheMarks: NonNullable<Connection["adapt"]> = (call, breakpoints) => ({
  ...call,
  prompt: call.prompt.map((message, at) =>
    breakpoints.includes(at) ? { ...message, providerOptions: CACHED } : message,
  ),
});

const anthropic: Provider = {
  name: "anthropic",
  keyVariable: "ANTHROPIC_API_KEY",
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  defaultBaseUrl: "https://api.anthropic.com",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  async create({ name, baseUrl, apiKey, effort, fetch }): Promise<Connection> {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Gateways publish this address as Anthropic's own clients take it: without the version.
    const baseURL = baseUrl.endsWith("/v1") ? baseUrl : `${baseUrl}/v1`;
    return {
      languageModel: createAnthropic({ baseURL, apiKey, fetch })(name),
      adapt: (call, breakpoints) => ({
        ...withCacheMarks(call, breakpoints),
        maxOutputTokens: ANTHROPIC_OUTPUT_TOKENS,
        providerOptions: { anthropic: { effort } },
      }),
    };
  },
};

/** Conversations with the same fixed prefix share a key, so that they are routed to the same cache. */
function cacheKey({ prompt, tools }: LanguageModelV3CallOptions): string {
  return createHash("sha256")
    .update(JSON.stringify([tools, prompt[0]]))
    .digest("hex")
    .slice(0, 32);
}

const openai: Provider = {
  name: "openai",
  keyVariable: "OPENAI_API_KEY",
  baseUrlVariable: "OPENAI_BASE_URL",
  defaultBaseUrl: "https://api.openai.com",
  async create({ name, baseUrl, apiKey, effort, fetch }): Promise<Connection> {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return {
      languageModel: createOpenAI({ baseURL: baseUrl, apiKey, fetch }).responses(name),
      adapt: (call) => ({
        ...call,
        // Strict mode would make every optional argument required.
        tools: call.tools?.map((tool) => ({ ...tool, strict: false })),
        // Nothing is stored at the provider: reasoning comes back encrypted and lives in the journal.
        providerOptions: { openai: { store: false, promptCacheKey: cacheKey(call), reasoningEffort: effort } },
      }),
    };
  },
};

const openaiCompatible: Provider = {
  name: "openai-compatible",
  // Never OPENAI_API_KEY: that would send OpenAI's key to a third party.
  keyVariable: "OPENAI_COMPATIBLE_API_KEY",
  keyOptional: true,
  baseUrlVariable: "OPENAI_COMPATIBLE_BASE_URL",
  async create({ name, baseUrl, apiKey, effort, fetch }): Promise<Connection> {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    // The SDK stores Gemini's thought signatures under this name, and sends them back only from "google".
    const provider = createOpenAICompatible({ name: "google", baseURL: baseUrl, apiKey, fetch, includeUsage: true });
    return {
      languageModel: provider.chatModel(name),
      adapt: (call) => ({ ...call, providerOptions: { openaiCompatible: { reasoningEffort: effort } } }),
    };
  },
};

export const BUILT_IN_PROVIDERS: Provider[] = [anthropic, openai, openaiCompatible];

/** The variables that hold model keys, to keep out of child processes, logs and artifacts. */
export function modelKeyVariables(providers: Provider[] = []): string[] {
  return [...providers, ...BUILT_IN_PROVIDERS].flatMap((provider) => provider.keyVariable ?? []);
}
