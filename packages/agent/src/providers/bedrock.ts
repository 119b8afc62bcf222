import { inputError } from "@devflow/core/errors";
import type { Connection } from "../model/connection.js";
import { claudeConnection, isClaude } from "./anthropic.js";
import type { Env, Provider } from "./provider.js";

const CACHE_POINT = { bedrock: { cachePoint: { type: "default" } } };

const regionOf = (env: Env): string => env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1";

export const bedrock: Provider = {
  name: "bedrock",
  keyVariable: "AWS_BEARER_TOKEN_BEDROCK",
  keyOptional: true,
  secretVariables: ["AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"],
  baseUrlVariable: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
  defaultBaseUrl: (env) => `https://bedrock-runtime.${regionOf(env)}.amazonaws.com`,
  defaultPath: "",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  async create(settings): Promise<Connection> {
    const { name, baseUrl, apiKey = "", effort, fetch, env } = settings;
    const { AWS_ACCESS_KEY_ID: accessKeyId = "", AWS_SECRET_ACCESS_KEY: secretAccessKey = "" } = env;
    if (!apiKey && !(accessKeyId && secretAccessKey)) {
      throw inputError(
        "missing-key",
        "Set AWS_BEARER_TOKEN_BEDROCK, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, to use bedrock models.",
      );
    }
    const credentialProvider = async () => ({ accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN });
    const options = { baseURL: baseUrl, region: regionOf(env), apiKey, credentialProvider, fetch };
    if (isClaude(name)) {
      const { createBedrockAnthropic } = await import("@ai-sdk/amazon-bedrock/anthropic");
      return claudeConnection(createBedrockAnthropic(options)(name), settings);
    }
    const { createAmazonBedrock } = await import("@ai-sdk/amazon-bedrock");
    // Of the other models only Nova takes cache points. The rest refuse them.
    const caches = /amazon\.nova/.test(name);
    return {
      languageModel: createAmazonBedrock(options)(name),
      adapt: (call, breakpoints) => ({
        ...call,
        prompt: call.prompt.map((message, at) =>
          caches && breakpoints.includes(at) ? { ...message, providerOptions: CACHE_POINT } : message,
        ),
        providerOptions: effort ? { bedrock: { reasoningConfig: { maxReasoningEffort: effort } } } : undefined,
      }),
    };
  },
};
