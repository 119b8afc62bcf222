import type { LanguageModelV3 } from "@ai-sdk/provider";
import { inputError } from "@devflow/core/errors";
import type { Connection } from "../model/connection.js";
import { claudeConnection, isClaude } from "./anthropic.js";
import type { Env, Provider, ProviderSettings } from "./provider.js";

/** Gemini 2 takes a budget of thinking tokens where later models take a level. */
const BUDGETS: Record<string, number> = { minimal: 512, low: 1024, medium: 8192, high: 24_576 };

/** Gemini caches by itself, and its SDK sends thought signatures back. */
function geminiConnection(languageModel: LanguageModelV3, { name, effort, tier }: ProviderSettings): Connection {
  const level = effort === "xhigh" || effort === "max" ? "high" : effort;
  const thinkingConfig =
    level && (/gemini-2/.test(name) ? { thinkingBudget: BUDGETS[level] } : { thinkingLevel: level });
  return {
    languageModel,
    adapt: (call) => ({ ...call, providerOptions: { google: { thinkingConfig, serviceTier: tier } } }),
  };
}

const EFFORTS = ["minimal", "low", "medium", "high", "xhigh", "max"];

export const google: Provider = {
  name: "google",
  keyVariable: "GEMINI_API_KEY",
  otherKeyVariable: "GOOGLE_GENERATIVE_AI_API_KEY",
  baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
  defaultBaseUrl: "https://generativelanguage.googleapis.com",
  defaultPath: "/v1beta",
  efforts: EFFORTS,
  offersFlex: true,
  async create(settings): Promise<Connection> {
    const { name, baseUrl, apiKey, fetch } = settings;
    const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
    return geminiConnection(createGoogleGenerativeAI({ baseURL: baseUrl, apiKey, fetch })(name), settings);
  },
};

const locationOf = (env: Env): string => env.GOOGLE_VERTEX_LOCATION || env.GOOGLE_CLOUD_LOCATION || "global";

export const vertex: Provider = {
  name: "vertex",
  keyVariable: "GOOGLE_VERTEX_API_KEY",
  keyOptional: true,
  secretVariables: ["GOOGLE_OAUTH_ACCESS_TOKEN"],
  baseUrlVariable: "GOOGLE_VERTEX_BASE_URL",
  defaultBaseUrl(env): string {
    const location = locationOf(env);
    if (location === "us" || location === "eu") return `https://aiplatform.${location}.rep.googleapis.com`;
    return `https://${location === "global" ? "" : `${location}-`}aiplatform.googleapis.com`;
  },
  efforts: EFFORTS,
  async create(settings): Promise<Connection> {
    const { name, baseUrl, fetch, env } = settings;
    // An API key serves only Gemini. An empty one keeps the SDK from looking in this process's environment.
    const apiKey = isClaude(name) ? "" : (settings.apiKey ?? "");
    const project = env.GOOGLE_VERTEX_PROJECT || env.GOOGLE_CLOUD_PROJECT;
    if (!apiKey && !project) throw inputError("missing-key", `Set GOOGLE_VERTEX_PROJECT to use ${name} on Vertex.`);
    const location = locationOf(env);
    const publishers = `${baseUrl}${apiKey ? "" : `/projects/${project}/locations/${location}`}/publishers`;
    const token = env.GOOGLE_OAUTH_ACCESS_TOKEN?.trim();
    const authClient = token ? { getAccessToken: async () => ({ token }) } : undefined;
    const googleAuthOptions = { keyFilename: env.GOOGLE_APPLICATION_CREDENTIALS, authClient: authClient as never };
    const shared = { project, location, fetch, googleAuthOptions };
    if (isClaude(name)) {
      const { createVertexAnthropic } = await import("@ai-sdk/google-vertex/anthropic");
      return claudeConnection(
        createVertexAnthropic({ ...shared, baseURL: `${publishers}/anthropic/models` })(name),
        settings,
      );
    }
    const { createVertex } = await import("@ai-sdk/google-vertex");
    return geminiConnection(createVertex({ ...shared, apiKey, baseURL: `${publishers}/google` })(name), settings);
  },
};
