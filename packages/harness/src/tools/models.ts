import { type Model, type Provider, resolveModel } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import type { PriceOverrides } from "@devflow/ledger/prices";
import type { Env } from "@devflow/workspace/secrets";
import type { Config } from "../state/config.js";
import { CHEAP_ROLES, rungsOf } from "../state/ladder.js";
import { providerOf } from "../state/options.js";
import type { RunOptions } from "../state/types.js";

interface Moment {
  /** Asks for the role's stronger model or effort, if it has one. */
  retry?: boolean;
  /** The index of a rung of the ladder. Default: the top. */
  rung?: number;
}

export type ModelFor = (role: string, moment?: Moment) => Model;

interface Choice extends Pick<Config, "effort"> {
  model?: string;
  baseUrl?: string;
}

/** Makes requests some other way than with an API key, such as through an agent CLI under its own login. */
export interface Executor {
  name: string;
  model(options: Choice & { env: Env; prices?: PriceOverrides }): Model;
}

interface ModelSources {
  config: Config;
  options: RunOptions;
  env: Env;
  providers: Provider[];
  executors: Executor[];
}

const DEFAULT_MODELS = {
  ANTHROPIC_API_KEY: { usual: "anthropic/claude-sonnet-5-6", cheap: "anthropic/claude-haiku-5-5" },
  OPENAI_API_KEY: { usual: "openai/gpt-6.2-sol", cheap: "openai/gpt-6-luna" },
  OPENROUTER_API_KEY: {
    usual: "openrouter/anthropic/claude-sonnet-5.5",
    cheap: "openrouter/anthropic/claude-haiku-5.5",
  },
  GEMINI_API_KEY: { usual: "google/gemini-3.8-flash", cheap: "google/gemini-3.5-flash-lite" },
  DEEPSEEK_API_KEY: { usual: "deepseek/deepseek-v4-pro", cheap: "deepseek/deepseek-v4-flash" },
};

function defaultModel(env: Env, role = ""): string {
  const found = Object.entries(DEFAULT_MODELS).find(([variable]) => env[variable]?.trim());
  if (found) return found[1][CHEAP_ROLES.includes(role) ? "cheap" : "usual"];
  throw inputError(
    "missing-key",
    `No model key is set. Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or the key of OpenRouter, Gemini or DeepSeek; or use --model openai-compatible/NAME --base-url URL; ` +
      'or have an installed agent CLI make the requests, on its own terms, with --executor claude-code, codebuddy or codex. "devflow demo" needs no key.',
  );
}

function choose(config: Config, options: RunOptions, role: string, { retry, rung = -1 }: Moment = {}): Choice {
  const own = config.roles?.[role];
  const onLadder = own?.model ? undefined : rungsOf(config, options).at(CHEAP_ROLES.includes(role) ? 0 : rung);
  const model = (retry && own?.retryModel) || own?.model || onLadder?.model || options.model || config.model;
  const raised = retry && !model ? "high" : undefined;
  return {
    model,
    baseUrl: options.baseUrl ?? config.baseUrl,
    effort: own?.effort ?? onLadder?.effort ?? config.effort ?? raised,
  };
}

/**
 * A key goes wherever its provider's address points, so a base URL serves one provider only: that of the model beside
 * it. The others keep their own addresses.
 */
function addressesOf({ config, options, env }: ModelSources): Map<string | undefined, string> {
  const ofRoles = Object.values(config.roles ?? {}).flatMap((role) => [role?.model, role?.retryModel]);
  const ownerOf = (model: string | undefined): string | undefined => {
    const named = new Set(
      (model ? [model] : [options.model, ...ofRoles, ...rungsOf(config, options).map((rung) => rung.model)]).flatMap(
        (each) => providerOf(each) ?? [],
      ),
    );
    if (named.size <= 1) return [...named][0] ?? providerOf(defaultModel(env));
    const advice = 'Set "model" beside it, or give each provider its address in its own variable.';
    throw inputError("ambiguous-base-url", `The base URL could be for ${[...named].join(" or ")}. ${advice}`);
  };
  const addresses = new Map<string | undefined, string>();
  if (config.baseUrl && (config.model || !options.baseUrl)) addresses.set(ownerOf(config.model), config.baseUrl);
  if (options.baseUrl)
    addresses.set(ownerOf(options.ladder ? undefined : (options.model ?? config.model)), options.baseUrl);
  return addresses;
}

function apiModels(sources: ModelSources): ModelFor {
  const { config, options, env, providers } = sources;
  const addresses = addressesOf(sources);
  const pace = { tier: options.tier ?? config.tier, stallMs: config.stallSeconds && config.stallSeconds * 1000 };
  // A model learns which settings its provider turns down, so roles share it.
  const models = new Map<string, Model>();
  return (role, moment) => {
    const { model = defaultModel(env, role), effort } = choose(config, options, role, moment);
    const baseUrl = addresses.get(providerOf(model));
    const key = `${model} ${effort}`;
    const made =
      models.get(key) ?? resolveModel({ ...pace, model, effort, baseUrl, env, prices: config.prices, providers });
    models.set(key, made);
    return made;
  };
}

function executorModels({ config, options, env, executors }: ModelSources, name: string): ModelFor {
  const executor = executors.find((each) => each.name === name);
  const known = ["api", ...executors.map((each) => each.name)].join(", ");
  if (!executor) throw inputError("no-executor", `There is no executor "${name}". Known: ${known}.`);
  // A host's model learns its name and prices from its first reply, so roles share it.
  const models = new Map<string, Model>();
  return (role, moment) => {
    const choice = choose(config, options, role, moment);
    const key = JSON.stringify(choice);
    const model = models.get(key) ?? executor.model({ ...choice, env, prices: config.prices });
    models.set(key, model);
    return model;
  };
}

/** Checks every role's model and key now, so that a mistake does not surface in the middle of a run. */
export function chooseModels(sources: ModelSources, roles: string[]): ModelFor {
  const executor = sources.options.executor ?? sources.config.executor ?? "api";
  const modelFor = executor === "api" ? apiModels(sources) : executorModels(sources, executor);
  const moments = [{}, { retry: true }, ...rungsOf(sources.config, sources.options).map((_, rung) => ({ rung }))];
  for (const role of roles) for (const moment of moments) modelFor(role, moment);
  return modelFor;
}
