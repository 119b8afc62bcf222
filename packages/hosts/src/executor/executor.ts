import {
  isOverflowMessage,
  type Model,
  ModelError,
  type ModelReply,
  normalizeBaseUrl,
} from "@devflow/agent/custom-model";
import { inputError, messageOf } from "@devflow/core/errors";
import { modelProfile, type PriceOverrides } from "@devflow/ledger/prices";
import { createRedactor } from "@devflow/workspace/secrets";
import which from "which";
import type { Env, HostDriver } from "./driver.js";
import { HostSession } from "./session.js";

/** Longer than any reply takes, so that only a host that hangs meets it. */
const REPLY_LIMIT_MS = 30 * 60_000;

export interface ExecutorOptions {
  /** The host's whole environment, with whatever its login needs. */
  env: Env;
  /** A name that the host knows, with or without `provider/`. By default the host chooses. */
  model?: string;
  baseUrl?: string;
  effort?: string;
  prices?: PriceOverrides;
}

/** Makes models that answer through an agent CLI and its login. */
export interface Executor {
  name: string;
  model(options: ExecutorOptions): Model;
}

export function hostExecutor(name: string, driver: HostDriver): Executor {
  return { name, model: (options) => hostModel(name, driver, options) };
}

/** A conversation often goes on, as when checks fail, so the last one to rest keeps its process while its cache is warm. */
let resting: { session: HostSession; timer: NodeJS.Timeout } | undefined;

function keepResting(session: HostSession | undefined, forMs = 0): void {
  clearTimeout(resting?.timer);
  if (session && resting?.session !== session) void resting?.session.close();
  resting = session && { session, timer: setTimeout(() => void session.close(), forMs).unref() };
}

function toModelError(error: unknown, { command }: HostDriver, env: Env): ModelError {
  if (error instanceof ModelError) return error;
  // The host has made its own retries.
  const message = createRedactor(env)(messageOf(error));
  return new ModelError(isOverflowMessage(message) ? "overflow" : "refused", `${command} failed: ${message}`);
}

/**
 * A model whose requests are made by an agent CLI under its own login. The agent still runs every tool, so role limits,
 * the sandbox, the budget, rollover and resume work as they do with an API key.
 */
function hostModel(executor: string, host: HostDriver, options: ExecutorOptions): Model {
  if (!which.sync(host.command, { path: options.env.PATH, nothrow: true })) {
    const install = `Install it with "npm install -g ${host.npmPackage}", and log in.`;
    throw inputError("missing-host", `The ${executor} executor needs the command ${host.command}. ${install}`);
  }
  const { env, effort, prices } = options;
  const name = options.model?.replace(new RegExp(`^(anthropic|openai|openai-compatible|${host.provider})/`), "");
  const baseUrl = options.baseUrl ? normalizeBaseUrl(options.baseUrl) : undefined;
  const sessions = new Map<string, HostSession>();
  const identify = (model: string, reported: PriceOverrides[string] = {}): Pick<Model, "id" | "profile"> => {
    const id = `${host.provider}/${model}`;
    const { window, cacheLifetimeSeconds } = { ...reported, ...prices?.[model], ...prices?.[id] };
    const listed = modelProfile(id, prices);
    const cacheLifetimeMs = cacheLifetimeSeconds === undefined ? listed.cacheLifetimeMs : cacheLifetimeSeconds * 1000;
    return { id, profile: { ...listed, window: window ?? listed.window, cacheLifetimeMs } };
  };
  const hasPrice = (model: string): boolean => identify(model).profile.price !== undefined;
  const reported: PriceOverrides[string] = {};
  const noted = new Set<string>();

  const model: Model = {
    ...identify(name ?? "default"),
    provisional: true,
    async reply(request): Promise<ModelReply> {
      const known = sessions.get(request.conversation);
      if (known && resting?.session === known) keepResting(undefined);
      const continues = known?.canContinue(request);
      if (!continues) await known?.close();
      const session =
        known && continues ? known : new HostSession(host, { env, model: name, effort, baseUrl, hasPrice });
      sessions.set(request.conversation, session);

      // A session keeps nothing alive by itself; this timer does, while a reply is due.
      const end = (): void => void session.close();
      let hung: Error | undefined;
      const limit = setTimeout(() => {
        hung = new Error(`It gave no reply in ${REPLY_LIMIT_MS / 60_000} minutes.`);
        end();
      }, REPLY_LIMIT_MS);
      request.signal?.addEventListener("abort", end);
      try {
        request.signal?.throwIfAborted();
        const onNote = (text: string): void => void (noted.has(text) || (noted.add(text) && request.onNote?.(text)));
        const { model: answeredBy, window, ...reply } = await session.reply({ ...request, onNote });
        reported.window ??= window;
        // Under a Claude login the cache lasts an hour.
        if (reply.usage?.cacheWrite1h) reported.cacheLifetimeSeconds = 3600;
        Object.assign(model, identify(answeredBy, reported), {
          provisional: false,
          reportsCost: reply.cost !== undefined,
        });
        return reply;
      } catch (error) {
        await session.close();
        throw toModelError(hung ?? error, host, env);
      } finally {
        clearTimeout(limit);
        request.signal?.removeEventListener("abort", end);
      }
    },
    rest(conversation): void {
      const session = sessions.get(conversation);
      if (session) keepResting(session, model.profile.cacheLifetimeMs);
    },
  };
  return model;
}
