import type { LanguageModelV3 } from "@ai-sdk/provider";
import { inputError } from "@devflow/core/errors";
import { modelProfile, type PriceOverrides } from "@devflow/ledger/prices";
import { toModelError } from "./failure.js";
import { fetchFor } from "./fetch.js";
import type { Model, ModelReply, ReplyPart } from "./model.js";
import { BUILT_IN_PROVIDERS, type Connection, type Provider, withCacheMarks } from "./providers.js";
import { streamReply } from "./stream.js";

export interface ResolveModelOptions {
  /** `provider/name`, such as `anthropic/claude-sonnet-5-5`. */
  model: string;
  baseUrl?: string;
  effort?: string;
  /** Keys, addresses and proxies are read from here and nowhere else. */
  env: Record<string, string | undefined>;
  /** Tried before the built-in ones. */
  providers?: Provider[];
  prices?: PriceOverrides;
}

function findProvider(model: string, providers: Provider[]): Provider {
  const provider = providers.find(({ name }) => model.startsWith(`${name}/`) && model.length > name.length + 1);
  if (provider) return provider;
  const names = providers.map(({ name }) => name).join(", ");
  throw inputError(
    "bad-model",
    `"${model}" is not a model name. Write PROVIDER/NAME, where PROVIDER is one of: ${names}.`,
  );
}

function readKey({ name, keyVariable, keyOptional }: Provider, env: ResolveModelOptions["env"]): string | undefined {
  const key = (keyVariable && env[keyVariable]?.trim()) || undefined;
  if (!key && keyVariable && !keyOptional) throw inputError("missing-key", `Set ${keyVariable} to use ${name} models.`);
  if (key && /[^ -~]/.test(key)) {
    throw inputError(
      "bad-key",
      `${keyVariable} holds a line break or a character that no key has. Copy the key again.`,
    );
  }
  return key;
}

function readBaseUrl(provider: Provider, { baseUrl, env }: ResolveModelOptions): string {
  const given = baseUrl || (provider.baseUrlVariable && env[provider.baseUrlVariable]) || provider.defaultBaseUrl;
  if (!given) {
    throw inputError("missing-base-url", `${provider.name} models need --base-url, such as http://localhost:11434/v1.`);
  }
  return normalizeBaseUrl(given);
}

/** Checks an endpoint's address and drops its last slash. A bare host gets `/v1`. */
export function normalizeBaseUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.username || url?.password || url?.search) {
    throw inputError("bad-base-url", "A base URL cannot hold a user name, password or query.");
  }
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw inputError("bad-base-url", `"${given}" is not a base URL. It must start with http:// or https://.`);
  }
  return url.origin + (url.pathname.replace(/\/+$/, "") || "/v1");
}

/** Checks the name, key and address at once. The provider's SDK loads with the first request. */
export function resolveModel(options: ResolveModelOptions): Model {
  const { model, effort, env, providers = [], prices } = options;
  const provider = findProvider(model, [...providers, ...BUILT_IN_PROVIDERS]);
  if (effort && provider.efforts?.includes(effort) === false) {
    throw inputError(
      "bad-effort",
      `Effort "${effort}" is not one of ${provider.name}'s: ${provider.efforts.join(", ")}.`,
    );
  }
  const name = model.slice(provider.name.length + 1);
  const settings = { name, effort, apiKey: readKey(provider, env), baseUrl: readBaseUrl(provider, options) };
  let connection: Connection | undefined;
  return {
    id: model,
    profile: modelProfile(model, prices),
    async reply(request): Promise<ModelReply> {
      const received: ReplyPart[] = [];
      connection ??= await provider.create({ ...settings, fetch: await fetchFor(env) });
      try {
        return await streamReply(connection, request, received);
      } catch (error) {
        throw toModelError(error, { ...settings, keyVariable: provider.keyVariable }, received);
      }
    },
  };
}

/** A model that the caller made with an AI SDK provider, whose key and address are that provider's business. */
export function fromLanguageModel(languageModel: LanguageModelV3): Model {
  const id = `${languageModel.provider.split(".")[0]}/${languageModel.modelId}`;
  return {
    id,
    profile: modelProfile(id),
    reply(request): Promise<ModelReply> {
      const received: ReplyPart[] = [];
      return streamReply({ languageModel, adapt: withCacheMarks }, request, received).catch((error: unknown) => {
        throw toModelError(error, { baseUrl: id }, received);
      });
    },
  };
}
