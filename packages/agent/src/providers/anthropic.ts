import type { LanguageModelV3 } from "@ai-sdk/provider";
import { type Connection, withCacheMarks } from "../model/connection.js";
import type { Provider, ProviderSettings } from "./provider.js";

/** Leaves room for long reasoning and a large batch. The SDK lowers it for models that allow less. */
const OUTPUT_TOKENS = 64_000;
const TAKES_NO_EFFORT = /claude-(3|haiku-4)/;
const HIGHEST_EFFORT_IS_HIGH = /claude-opus-4[-.]5/;

export const isClaude = (name: string): boolean => /claude/i.test(name);

/** Later models think by default, and earlier ones only within a fixed budget. */
export const thinksOnlyWhenAsked = (name: string): boolean => /claude-(opus|sonnet)-4[-.][6-9]\b/.test(name);

/** Claude on the Messages API, whoever serves it. */
export function claudeConnection(
  languageModel: LanguageModelV3,
  { name, effort, plain }: ProviderSettings,
): Connection {
  const capped = HIGHEST_EFFORT_IS_HIGH.test(name) && (effort === "xhigh" || effort === "max") ? "high" : effort;
  const anthropic = {
    effort: TAKES_NO_EFFORT.test(name) ? undefined : capped,
    thinking: thinksOnlyWhenAsked(name) && !plain ? { type: "adaptive" } : undefined,
  };
  return {
    languageModel,
    adapt: (call, breakpoints) => ({
      ...withCacheMarks(call, breakpoints),
      maxOutputTokens: call.maxOutputTokens ?? OUTPUT_TOKENS,
      providerOptions: { anthropic },
    }),
  };
}

export const anthropic: Provider = {
  name: "anthropic",
  keyVariable: "ANTHROPIC_API_KEY",
  baseUrlVariable: "ANTHROPIC_BASE_URL",
  defaultBaseUrl: "https://api.anthropic.com",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  async create(settings): Promise<Connection> {
    const { name, baseUrl, apiKey, fetch } = settings;
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Gateways publish this address as Anthropic's own clients take it: without the version.
    const baseURL = baseUrl.endsWith("/v1") ? baseUrl : `${baseUrl}/v1`;
    return claudeConnection(createAnthropic({ baseURL, apiKey, fetch })(name), settings);
  },
};
