import type { Connection } from "../model/connection.js";

export type Env = Record<string, string | undefined>;

export interface ProviderSettings {
  /** The part of `provider/name` after the first slash. */
  name: string;
  baseUrl: string;
  apiKey: string | undefined;
  effort: string | undefined;
  /** Set only for a provider with `offersFlex`. */
  tier: "flex" | undefined;
  /** The model has refused the reasoning settings, so none may be sent. */
  plain: boolean;
  env: Env;
  /** Goes through the user's proxy, and follows no redirect. */
  fetch: typeof fetch;
}

/** Makes an AI SDK provider available as `name/<model>`. */
export interface Provider {
  name: string;
  /** The environment variable that holds the key. It is required unless `keyOptional` is set. */
  keyVariable?: string;
  /** Tried when `keyVariable` is not set. */
  otherKeyVariable?: string;
  keyOptional?: boolean;
  /** Further variables of its sign-in that must stay secret. */
  secretVariables?: string[];
  baseUrlVariable?: string;
  defaultBaseUrl?: string | ((env: Env) => string | undefined);
  /** Added to an address that has no path. `/v1` by default. */
  defaultPath?: string;
  /** The efforts it accepts. Without a list, any is passed on. */
  efforts?: string[];
  offersFlex?: boolean;
  /** Called before the first request, so import the SDK here. */
  create(settings: ProviderSettings): Connection | Promise<Connection>;
}
