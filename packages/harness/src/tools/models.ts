import { type Model, type Provider, resolveModel } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import type { PriceOverrides } from "@devflow/ledger/prices";
import type { Env } from "@devflow/workspace/secrets";
import type { Config } from "../state/config.js";
import type { RunOptions } from "../state/types.js";

/** `retry` asks for the stronger model, if the role has one. */
export type ModelFor = (role: string, retry?: boolean) => Model;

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

const DEFAULT_MODELS = { ANTHROPIC_API_KEY: "anthropic/claude-sonnet-5-5", OPENAI_API_KEY: "openai/gpt-5.5" };

function defaultModel(env: Env): string {
  const found = Object.entries(DEFAULT_MODELS).find(([variable]) => env[variable]?.trim());
  if (found) return found[1];
  throw inputError(
    "missing-key",
    `No model key is set. Set ${Object.keys(DEFAULT_MODELS).join(" or ")}; or use --model openai-compatible/NAME --base-url URL; ` +
      'or use your subscription with --executor claude-code, codebuddy or codex. "devflow demo" needs no key.',
  );
}

function choose(config: Config, options: RunOptions, role: string, retry = false): Choice {
  const own = config.roles?.[role];
  return {
    model: (retry && own?.retryModel) || own?.model || options.model || config.model,
    baseUrl: options.baseUrl ?? config.baseUrl,
    effort: own?.effort ?? config.effort,
  };
}

function apiModels({ config, options, env, providers }: ModelSources): ModelFor {
  return (role, retry) => {
    const { model = defaultModel(env), ...choice } = choose(config, options, role, retry);
    return resolveModel({ ...choice, model, env, prices: config.prices, providers });
  };
}

function executorModels({ config, options, env, executors }: ModelSources, name: string): ModelFor {
  const executor = executors.find((each) => each.name === name);
  const known = ["api", ...executors.map((each) => each.name)].join(", ");
  if (!executor) throw inputError("no-executor", `There is no executor "${name}". Known: ${known}.`);
  // Models and addresses in the config are meant for the executor that it names.
  const configured = name === config.executor ? config : {};
  // A host's model learns its name and prices from its first reply, so roles share it.
  const models = new Map<string, Model>();
  return (role, retry) => {
    const choice = choose({ ...configured, effort: config.effort }, options, role, retry);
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
  for (const role of roles) for (const retry of [false, true]) modelFor(role, retry);
  return modelFor;
}
