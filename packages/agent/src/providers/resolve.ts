import { inputError } from "@devflow/core/errors";
import { modelProfile, type PriceOverrides } from "@devflow/ledger/prices";
import type { Connection } from "../model/connection.js";
import { type Model, ModelError, type ModelReply } from "../model/model.js";
import { sendThrough } from "../model/sdk-model.js";
import { BUILT_IN_PROVIDERS } from "./built-in.js";
import { OptionalSettings } from "./fallback.js";
import { fetchFor } from "./fetch.js";
import type { Env, Provider } from "./provider.js";

interface ResolveModelOptions {
  /** `provider/name`, such as `anthropic/claude-sonnet-5-5`. */
  model: string;
  baseUrl?: string;
  effort?: string;
  /** Half the price for slower replies, where the provider offers it. When it is busy, the standard tier is used. */
  tier?: "flex" | "standard";
  /** How long a reply may go without progress. */
  stallMs?: number;
  /** Keys, addresses and proxies are read from here and nowhere else. */
  env: Env;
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

function readKey(provider: Provider, env: Env): { apiKey: string | undefined; keyVariable: string | undefined } {
  const { name, keyOptional } = provider;
  const variables = [provider.keyVariable, provider.otherKeyVariable];
  const keyVariable = variables.find((variable) => variable && env[variable]?.trim()) ?? provider.keyVariable;
  const key = (keyVariable && env[keyVariable]?.trim()) || undefined;
  if (!key && keyVariable && !keyOptional) throw inputError("missing-key", `Set ${keyVariable} to use ${name} models.`);
  if (key && /[^ -~]/.test(key)) {
    throw inputError(
      "bad-key",
      `${keyVariable} holds a line break or a character that no key has. Copy the key again.`,
    );
  }
  // With no key, a cloud signs in its own way, and a refusal must not blame the key.
  return { apiKey: key, keyVariable: !key && provider.secretVariables ? `your ${name} sign-in` : keyVariable };
}

function readAddress(
  provider: Provider,
  { baseUrl, env }: ResolveModelOptions,
): { baseUrl: string; apiVersion: string | null } {
  const { name, baseUrlVariable, defaultBaseUrl, defaultPath } = provider;
  const given =
    baseUrl ||
    (baseUrlVariable && env[baseUrlVariable]) ||
    (typeof defaultBaseUrl === "function" ? defaultBaseUrl(env) : defaultBaseUrl);
  if (!given) {
    const variable = baseUrlVariable ? `, or ${baseUrlVariable}` : "";
    const example = name === "azure" ? "https://NAME.openai.azure.com" : "http://localhost:11434/v1";
    throw inputError("missing-base-url", `${name} models need --base-url${variable}, such as ${example}.`);
  }
  const [, address = given, apiVersion = null] = /^(.*)\?api-version=([\w-]+)$/.exec(given) ?? [];
  return { baseUrl: normalizeBaseUrl(address, defaultPath), apiVersion };
}

/** Checks an endpoint's address and drops its last slash. A bare host gets the default path. */
export function normalizeBaseUrl(given: string, defaultPath = "/v1"): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.username || url?.password || url?.search) {
    throw inputError("bad-base-url", "A base URL cannot hold a user name, password or query.");
  }
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw inputError("bad-base-url", `"${given}" is not a base URL. It must start with http:// or https://.`);
  }
  return url.origin + (url.pathname.replace(/\/+$/, "") || defaultPath);
}

/** Checks the name, key and address at once. The provider's SDK loads with the first request. */
export function resolveModel(options: ResolveModelOptions): Model {
  const { model, effort, tier, stallMs, env, providers = [], prices } = options;
  const provider = findProvider(model, [...providers, ...BUILT_IN_PROVIDERS]);
  if (effort && provider.efforts?.includes(effort) === false) {
    throw inputError(
      "bad-effort",
      `Effort "${effort}" is not one of ${provider.name}'s: ${provider.efforts.join(", ")}.`,
    );
  }
  const name = model.slice(provider.name.length + 1);
  const endpoint = { ...readKey(provider, env), ...readAddress(provider, options), stallMs };
  const { baseUrl, apiKey, apiVersion } = endpoint;
  const isFlex = tier === "flex" && provider.offersFlex === true;
  const optional = new OptionalSettings(effort, isFlex);
  let fetch: ReturnType<typeof fetchFor> | undefined;
  let open: { for: string; connection: Connection } | undefined;
  return {
    id: model,
    profile: modelProfile(model, prices),
    stateless: true,
    takesImages: true,
    // Gateways name models `maker/name`, and state each request's cost.
    reportsCost: name.includes("/"),
    async reply(request): Promise<ModelReply> {
      const sent = optional.now;
      if (!fetch && tier === "flex" && !isFlex)
        request.onNote?.(`${provider.name} has no flex tier, so the standard one is used.`);
      fetch ??= fetchFor({ env, apiVersion, patient: isFlex || stallMs !== undefined });
      if (open?.for !== JSON.stringify(sent)) {
        const connection = await provider.create({ name, baseUrl, apiKey, env, ...sent, fetch: await fetch });
        open = { for: JSON.stringify(sent), connection };
      }
      return sendThrough(open.connection, request, endpoint).catch((error: unknown) => {
        throw error instanceof ModelError && !request.signal?.aborted ? optional.learn(error, sent) : error;
      });
    },
  };
}
