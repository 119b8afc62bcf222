import { createHash } from "node:crypto";
import type { JSONObject, LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Connection } from "../model/connection.js";
import type { Provider, ProviderSettings } from "./provider.js";

/** Conversations with the same fixed prefix share a key, so that they are routed to the same cache. */
function cacheKey({ prompt, tools }: LanguageModelV3CallOptions): string {
  return createHash("sha256")
    .update(JSON.stringify([tools, prompt[0]]))
    .digest("hex")
    .slice(0, 32);
}

function responsesConnection(
  languageModel: LanguageModelV3,
  { effort, tier }: ProviderSettings,
  more: JSONObject = {},
): Connection {
  return {
    languageModel,
    adapt: (call) => ({
      ...call,
      // Strict mode would make every optional argument required.
      tools: call.tools?.map((tool) => ({ ...tool, strict: false })),
      // Nothing is stored at the provider: reasoning comes back encrypted and lives in the journal.
      providerOptions: {
        openai: { store: false, promptCacheKey: cacheKey(call), reasoningEffort: effort, serviceTier: tier, ...more },
      },
    }),
  };
}

export const openai: Provider = {
  name: "openai",
  keyVariable: "OPENAI_API_KEY",
  baseUrlVariable: "OPENAI_BASE_URL",
  defaultBaseUrl: "https://api.openai.com",
  offersFlex: true,
  async create(settings): Promise<Connection> {
    const { name, baseUrl, apiKey, fetch } = settings;
    const { createOpenAI } = await import("@ai-sdk/openai");
    return responsesConnection(createOpenAI({ baseURL: baseUrl, apiKey, fetch }).responses(name), settings);
  },
};

export const azure: Provider = {
  name: "azure",
  keyVariable: "AZURE_API_KEY",
  otherKeyVariable: "AZURE_OPENAI_API_KEY",
  baseUrlVariable: "AZURE_OPENAI_ENDPOINT",
  defaultBaseUrl: ({ AZURE_RESOURCE_NAME: resource }) => resource && `https://${resource}.openai.azure.com`,
  defaultPath: "/openai/v1",
  offersFlex: true,
  async create(settings): Promise<Connection> {
    const { name, baseUrl, apiKey, fetch, plain } = settings;
    const { createAzure } = await import("@ai-sdk/azure");
    // The portal shows the address of one operation or deployment.
    const baseURL = baseUrl.replace(/\/openai(\/(v1|deployments|responses)\b.*)?$/, "/openai/v1");
    // A deployment's name says nothing of its model, so it is taken to reason until it refuses.
    const forceReasoning = !plain && !/gpt-?[34]/i.test(name);
    return responsesConnection(createAzure({ baseURL, apiKey, fetch }).responses(name), settings, { forceReasoning });
  },
};
