// The providers that speak Chat Completions.
import { type Connection, withCacheMarks } from "../model/connection.js";
import { isClaude, thinksOnlyWhenAsked } from "./anthropic.js";
import { reasoningFields, toWireMessage, withFields } from "./chat-fields.js";
import { withMendedReplies } from "./chat-stream.js";
import type { Provider } from "./provider.js";

export const openaiCompatible: Provider = {
  name: "openai-compatible",
  // Never OPENAI_API_KEY: that would send OpenAI's key to a third party.
  keyVariable: "OPENAI_COMPATIBLE_API_KEY",
  keyOptional: true,
  baseUrlVariable: "OPENAI_COMPATIBLE_BASE_URL",
  async create({ name, baseUrl, apiKey, effort, fetch }): Promise<Connection> {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const provider = createOpenAICompatible({
      // The SDK stores Gemini's thought signatures under this name, and sends them back only from "google".
      name: "google",
      baseURL: baseUrl,
      apiKey,
      fetch: withMendedReplies(fetch),
      includeUsage: true,
      metadataExtractor: reasoningFields,
      transformRequestBody: (body) => ({
        ...body,
        messages: body.messages.map((sent: never) => toWireMessage(sent, name)),
      }),
    });
    return {
      languageModel: provider.chatModel(name),
      adapt: (call, breakpoints) => ({
        ...call,
        prompt: call.prompt.map((message, at) => withFields(message, isClaude(name) && breakpoints.includes(at))),
        providerOptions: { openaiCompatible: { reasoningEffort: effort } },
      }),
    };
  },
};

export const openrouter: Provider = {
  name: "openrouter",
  keyVariable: "OPENROUTER_API_KEY",
  baseUrlVariable: "OPENROUTER_BASE_URL",
  defaultBaseUrl: "https://openrouter.ai",
  defaultPath: "/api/v1",
  offersFlex: true,
  async create({ name, baseUrl, apiKey, effort, tier, plain, fetch }): Promise<Connection> {
    const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
    const provider = createOpenRouter({
      baseURL: baseUrl,
      apiKey,
      fetch: withMendedReplies(fetch),
      compatibility: "strict",
    });
    const reasoning = effort ? { effort } : thinksOnlyWhenAsked(name) && !plain ? { enabled: true } : undefined;
    // Other makers cache by themselves.
    const needsMarks = isClaude(name) || name.startsWith("qwen/");
    return {
      languageModel: provider.chat(name, { usage: { include: true } }),
      adapt: (call, breakpoints) => ({
        ...withCacheMarks(call, needsMarks ? breakpoints : []),
        providerOptions: { openrouter: { reasoning, service_tier: tier } },
      }),
    };
  },
};

export const deepseek: Provider = {
  name: "deepseek",
  keyVariable: "DEEPSEEK_API_KEY",
  baseUrlVariable: "DEEPSEEK_BASE_URL",
  defaultBaseUrl: "https://api.deepseek.com",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  async create({ name, baseUrl, apiKey, effort, fetch }): Promise<Connection> {
    const { createDeepSeek } = await import("@ai-sdk/deepseek");
    return {
      languageModel: createDeepSeek({ baseURL: baseUrl, apiKey, fetch: withMendedReplies(fetch) })(name),
      adapt: (call) => ({ ...call, providerOptions: { deepseek: { reasoningEffort: effort } } }),
    };
  },
};
