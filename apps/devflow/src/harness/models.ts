import { type Model, resolveModel } from "@devflow/agent";
import { inputError } from "@devflow/core/errors";
import type { Settings } from "../config/settings.js";
import { ROLES, type RoleName, type RunOptions } from "../run/types.js";

/** `retry` asks for the stronger model, if the role has one. */
export type ModelFor = (role: RoleName, retry?: boolean) => Model;

type Choice = { model?: string; baseUrl?: string; effort?: string };

const DEFAULT_MODELS = { ANTHROPIC_API_KEY: "anthropic/claude-sonnet-5-5", OPENAI_API_KEY: "openai/gpt-5.5" };

function defaultModel(): string {
  const found = Object.entries(DEFAULT_MODELS).find(([variable]) => process.env[variable]?.trim());
  if (found) return found[1];
  throw inputError(
    "missing-key",
    `No model key is set. Set ${Object.keys(DEFAULT_MODELS).join(" or ")}; or use --model openai-compatible/NAME --base-url URL; ` +
      'or use your subscription with --executor claude-code, codebuddy or codex. "devflow demo" needs no key.',
  );
}

function choose(config: Settings["config"], options: RunOptions, role: RoleName, retry = false): Choice {
  const own = config.roles?.[role];
  return {
    model: (retry && own?.retryModel) || own?.model || options.model || config.model,
    baseUrl: options.baseUrl ?? config.baseUrl,
    effort: own?.effort ?? config.effort,
  };
}

function apiModels({ config, plugins }: Settings, options: RunOptions): ModelFor {
  return (role, retry) => {
    const { model = defaultModel(), ...choice } = choose(config, options, role, retry);
    return resolveModel({ ...choice, model, env: process.env, prices: config.prices, providers: plugins.providers });
  };
}

async function hostModels({ config }: Settings, options: RunOptions, executor: string): Promise<ModelFor> {
  const host = (await import("@devflow/hosts")).executors.find(({ name }) => name === executor);
  if (!host) throw inputError("unknown-executor", `There is no executor named "${executor}".`);
  // Models and addresses in the config are meant for the executor that it names.
  const configured = executor === config.executor ? config : {};
  // A host's model learns its name and prices from its first reply, so roles share it.
  const models = new Map<string, Model>();
  return (role, retry) => {
    const choice = choose({ ...configured, effort: config.effort }, options, role, retry);
    const key = JSON.stringify(choice);
    const model = models.get(key) ?? host.model({ ...choice, env: process.env, prices: config.prices });
    models.set(key, model);
    return model;
  };
}

/** Checks every role's model and key now, so that a mistake does not surface in the middle of a run. */
export async function chooseModels(settings: Settings, options: RunOptions): Promise<ModelFor> {
  const executor = options.executor ?? settings.config.executor ?? "api";
  const modelFor = executor === "api" ? apiModels(settings, options) : await hostModels(settings, options, executor);
  for (const role of ROLES) for (const retry of [false, true]) modelFor(role, retry);
  return modelFor;
}
