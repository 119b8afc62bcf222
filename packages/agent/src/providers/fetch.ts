import type { Env } from "./provider.js";

const LOOPBACK = "localhost,127.0.0.1,[::1]";

interface FetchOptions {
  env: Env;
  /** Azure's, from the base URL's query. */
  apiVersion: string | null;
  /** Node's `fetch` gives up after five minutes of silence. This leaves the limit to the caller. */
  patient: boolean;
}

async function undiciFetch(options: object): Promise<typeof fetch> {
  const { EnvHttpProxyAgent, fetch: send } = (await import("undici")).default;
  const dispatcher = new EnvHttpProxyAgent({ ...options, headersTimeout: 0, bodyTimeout: 0 });
  return ((url, init) => send(url, { ...init, dispatcher })) as typeof send as typeof fetch;
}

function withApiVersion(url: string, apiVersion: string): URL {
  // Azure serves its dated versions outside /v1.
  const target = new URL(/^\d/.test(apiVersion) ? url.replace("/openai/v1/", "/openai/") : url);
  target.searchParams.set("api-version", apiVersion);
  return target;
}

/** A `fetch` that honours the proxy variables in `env`, as Node's own does not. It never follows a redirect. */
export async function fetchFor({ env, apiVersion, patient }: FetchOptions): Promise<typeof fetch> {
  const noProxy = env.no_proxy ?? env.NO_PROXY ?? "";
  const httpProxy = noProxy === "*" ? "" : (env.http_proxy ?? env.HTTP_PROXY ?? "");
  const httpsProxy = noProxy === "*" ? "" : (env.https_proxy ?? env.HTTPS_PROXY ?? "");
  const send =
    httpProxy || httpsProxy || patient
      ? await undiciFetch({ httpProxy, httpsProxy, noProxy: `${noProxy},${LOOPBACK}` })
      : fetch;
  // A redirect would carry Anthropic's key header to whatever host it names.
  return (url, init) =>
    send(apiVersion ? withApiVersion(String(url), apiVersion) : url, { ...init, redirect: "manual" });
}

/** The same, for requests that go to no model. */
export const proxiedFetch = (env: Env): Promise<typeof fetch> => fetchFor({ env, apiVersion: null, patient: false });
