export type Env = Record<string, string | undefined>;

const MODEL_VARIABLE = /^(ANTHROPIC|OPENAI|OPENROUTER|AZURE_OPENAI|CLAUDE|CODEX|CODEBUDDY|GEMINI|DEVFLOW)_/i;
const SECRET_NAME =
  /(^|_)(KEYS?|PASS|PAT|AUTH|AUTHORIZATION|COOKIE|DSN|JWT|WEBHOOK)(_|$)|(API_?KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(_|$)|_PWD$|_HEADERS$/i;
const KEY_SHAPE = /\b(?:sk-[\w-]{24,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|npm_[A-Za-z0-9]{30,}|AIza[\w-]{35})/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
const SECRET_PATH =
  /(^|\/)(\.?(secrets?|credentials)(\/|\.(json|ya?ml|toml))|\.env(\..*|rc)?|\.dev\.vars|\.npmrc|\.netrc|[^/]*\.(pem|key|tfvars))$/;
const PLAIN_VALUE = /^([a-z]{1,12}|\/[\w./-]*[./][\w-]+)$/;
/** Shorter values, such as `1` or `test`, would blot out ordinary text. */
const SHORTEST_SECRET = 8;

/** The secret that a variable holds, judged by its name or by the shape of its value. */
function secretIn(name: string, value: string, extraSecretNames: readonly string[]): string | undefined {
  if (extraSecretNames.includes(name) || SECRET_NAME.test(name)) return value;
  return value.match(KEY_SHAPE)?.[0] ?? URL_PASSWORD.exec(value)?.[1];
}

function secretsOf(env: Env, extraSecretNames: readonly string[]): string[] {
  return Object.entries(env)
    .map(([name, value = ""]) => secretIn(name, value, extraSecretNames)?.trim() ?? "")
    .filter((secret) => secret.length >= SHORTEST_SECRET);
}

/**
 * The environment without credentials, except those that `keep` names. Model keys (the providers' own variables and
 * `extraSecretNames`) are never kept, under any name.
 */
export function childEnv(
  env: Env,
  extraSecretNames: readonly string[] = [],
  keep: (name: string) => boolean = () => false,
): Record<string, string> {
  const entries = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const isModelKey = ([name, value]: [string, string]): boolean =>
    extraSecretNames.includes(name) || (MODEL_VARIABLE.test(name) && secretIn(name, value, []) !== undefined);
  const modelKeys = secretsOf(Object.fromEntries(entries.filter(isModelKey)), extraSecretNames);
  return Object.fromEntries(
    entries.filter(([name, value]) => {
      if (isModelKey([name, value]) || modelKeys.some((key) => value.includes(key))) return false;
      return keep(name) || secretIn(name, value, []) === undefined;
    }),
  );
}

/** Replaces the environment's secrets wherever they stand in a text. */
export function createRedactor(env: Env, extraSecretNames: readonly string[] = []): (text: string) => string {
  // Settings such as AUTH_MODE=disabled or SSH_KEY=/a/path are dropped from children, but are no text to hide.
  const isSetting = ([name, value = ""]: [string, string | undefined]): boolean =>
    !/API_?KEY$/i.test(name) && !extraSecretNames.includes(name) && PLAIN_VALUE.test(value);
  const secrets = secretsOf(
    Object.fromEntries(Object.entries(env).filter((entry) => !isSetting(entry))),
    extraSecretNames,
  )
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
}

/** Whether a path in a project is one of the usual places for local secrets. */
export function isSecretPath(file: string): boolean {
  return SECRET_PATH.test(file) && !/\.(example|sample|template)$/.test(file);
}

/** Whether a settings file holds a token or password. */
export function holdsCredentials(text: string): boolean {
  const secretSetting = /^[^#;\n]*?(token|password|_auth|authIdent|extraheader)\w*["']?\s*[=: >]/im;
  return secretSetting.test(text) || /https?:\/\/[^\s/@]+@/.test(text) || text.search(KEY_SHAPE) >= 0;
}
