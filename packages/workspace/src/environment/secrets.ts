export type Env = Record<string, string | undefined>;

const MODEL_VARIABLE = /^(ANTHROPIC|OPENAI|OPENROUTER|AZURE_OPENAI|CLAUDE|CODEX|CODEBUDDY|GEMINI|DEVFLOW)_/i;
const SECRET_NAME =
  /(^|_)(KEYS?|PASS|PAT|AUTH|AUTHORIZATION|COOKIE|DSN|JWT|WEBHOOK)(_|$)|(API_?KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(_|$)|_PWD$|_HEADERS$/i;
const KEY_SHAPES = [
  /sk-[\w-]{24,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|npm_[A-Za-z0-9]{30,}|AIza[\w-]{35}|GOCSPX-[\w-]{28}/,
  /(?:[sr]k_live|whsec)_[A-Za-z0-9]{24,}/,
  // Azure's connection strings, but for the published key of its storage emulator.
  /(?<=(?:Account|SharedAccess)Key=)(?!Eby8vdM02xNO)[A-Za-z0-9+/]{40,}=*/,
];
const KEY_SHAPE = new RegExp(`\\b(?:${KEY_SHAPES.map(({ source }) => source).join("|")})`, "g");
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
/** In a connection string: `Server=db;Password=…`, `host=db password=…` or `jdbc:…?password=…`. */
const LISTED_PASSWORD = /(?:^|[;&?\s]|-D[\w.]*)(?:password|pwd) *= *(?:'([^']+)'|"([^"]+)"|\{([^}]+)\}|([^;&\s"']+))/i;
const PLAIN_VALUE = /^([a-z]{1,12}|(~|\.{0,2})\/[\w./-]*[./][\w-]+)$/;
/** The last word of a name that describes a credential, such as `JWT_ALGORITHM`, and does not hold one. */
const SETTING_NAME =
  /_(HOST(NAME)?|DOMAIN|ISSUER|AUDIENCE|REALM|REGION|MODE|TYPE|METHOD|SCHEME|STRATEGY|PROVIDER|BACKEND|DRIVER|ALGORITHMS?|SCOPES?|NAME|USER(NAME)?|EMAIL|PREFIX|FILE|PATH|DIR|SOCK|TTL|TIMEOUT|LIFETIME|EXPIRY|EXPIRATION|EXPIRES(_IN)?|LIMIT|LENGTH|VERSION)$|(^|_)MAX_(\w+_)?(TOKENS|KEYS|AGE)$/i;
const SECRET_PATHS = [
  /\.?(secrets?|credentials)(\/.*|\.(json|ya?ml|toml|ini|txt|xml|properties))?/,
  /\.env([.-].*|[^/]*|s\/\..*)|env\.(local|dev(elopment)?|prod(uction)?|staging)|[^/]+\.env|\.dev\.vars|[^/]*\.secrets?(\.(json|ya?ml|toml))?/,
  /\.(npmrc|pypirc|pgpass|htpasswd|git-credentials|s3cfg|dockercfg|vault[-_](token|pass(word)?)(\.txt)?)|[._]netrc/,
  /\.(my(login)?\.cnf|pg_service\.conf|boto|terraformrc|authinfo|runtimeconfig\.json)|local\.settings\.json|rclone\.conf/,
  /\.(ssh|gnupg)\/.*|\.kube\/config|\.docker\/config\.json|([^/]*\.)?kubeconfig(\.ya?ml)?|id_(rsa|dsa|ecdsa|ed25519)([-_]\w+)?/,
  /[^/]*(service[-_]?account|adminsdk|client_secret|[-_]credentials)[^/]*\.json/,
  /[^/]*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn|tfvars(\.json)?|tfstate(\.[\w.]+)?)/,
].map(({ source }) => new RegExp(`(^|/)(${source})$`, "i"));
/** Code that deals with secrets, and samples of them, are judged by their content alone. */
const NOT_BY_NAME = /\.(example|sample|template|dist|pub|md|[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|c|cpp|h)$/i;
/** What editors, file managers and people add to a file's name for a copy, at its end or before its extension. */
const COPY_MARK =
  /(?<=^|\/)(\.?#|Copy of )(?=[^/]*$)|(#|\.~\d+~|~|\.sw[a-p])$|([._-](bak|bk|backup|old|orig|save|tmp|copy|\d{4}[\d_-]*)\d*|( -)? copy( \d+)?| \(\d+\))(?=(\.\w+)?$)/i;
/** Shorter values, such as `1` or `test`, would blot out ordinary text. */
const SHORTEST_SECRET = 8;
const STRETCH = 16;
const LONG_RUN = new RegExp(`[\\w+/-]{${STRETCH},}`, "g");

/** Stands in a text where a secret was. */
export const REDACTED = "[redacted]";

/** The secret that a variable holds, judged by its name or by the shape of its value. */
function secretIn(name: string, value: string, extraSecretNames: readonly string[]): string | undefined {
  if (extraSecretNames.includes(name) || SECRET_NAME.test(name)) return value;
  return value.match(KEY_SHAPE)?.[0] ?? URL_PASSWORD.exec(value)?.[1] ?? listedPassword(value);
}

export const listedPassword = (text: string): string | undefined => LISTED_PASSWORD.exec(text)?.slice(1).find(Boolean);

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

/** The parts of an address that let its holder in. The rest, such as `http://localhost:3000`, is ordinary text. */
function secretsInAddress(name: string, address: string): string[] {
  const [, login = "", rest = ""] = /^[^/]*\/\/(?:([^/\s]*)@)?[^/?#]*(.*)$/s.exec(address) ?? [];
  const password = login.slice(login.indexOf(":") + 1);
  const isDefault = PLAIN_VALUE.test(password);
  // A password such as `postgres` is hidden where it serves as one, and not wherever the word stands.
  const found = !isDefault ? [password] : isLocalAddress(address) || !login.includes(":") ? [] : [`${login}@`];
  if (!SECRET_NAME.test(name)) return login.includes(":") ? found : [];
  const tokens = rest.match(/(?<=(key|token|secret|password|sig\w*|code|auth)=)[^&#]+|[\w%+-]{16,}/gi) ?? [];
  const isToken = (part: string): boolean => /[\dA-Z]/.test(part) || rest.includes(`=${part}`);
  const isHook = /WEBHOOK|SECRET/i.test(name) && rest.length > 1 && !isLocalAddress(address);
  return [...found, ...tokens.filter(isToken), ...(isHook ? [address] : [])];
}

/** Whether an address names this machine, a container beside it, or a made-up host. */
export function isLocalAddress(address: string): boolean {
  const host = /\/\/(?:[^/\s]*@)?([\w.-]*)/.exec(address)?.[1];
  return host !== undefined && /^[\w-]*$|^(127|0)\.|(^|\.)(localhost|test|invalid|example(\.\w+)?)$/i.test(host);
}

/** More variables are withheld from commands than are hidden in text: hiding a harmless value garbles source code. */
function textsToHide(name: string, value: string): string[] {
  const listed = listedPassword(value) ?? "";
  const shaped = [...keysIn(value), PLAIN_VALUE.test(listed) ? "" : listed];
  if (/API_?KEY$/i.test(name)) return [value];
  if (/^[\w+.:-]+:\/\/\S*$/.test(value)) return [...shaped, ...secretsInAddress(name, value)];
  const isSetting = SETTING_NAME.test(name) || PLAIN_VALUE.test(value);
  return [...shaped, !isSetting && SECRET_NAME.test(name) ? value : (URL_PASSWORD.exec(value)?.[1] ?? "")];
}

/** The texts in these variables that must not be shown. */
export function secretValues(env: Env, extraSecretNames: readonly string[] = []): string[] {
  return Object.entries(env)
    .flatMap(([name, value = ""]) => (extraSecretNames.includes(name) ? value.trim() : textsToHide(name, value.trim())))
    .filter((secret) => secret.length >= SHORTEST_SECRET);
}

/** Every stretch of a run of characters that is long enough to give much of a key away. */
const stretchesOf = (run: string): string[] =>
  Array.from({ length: run.length - STRETCH + 1 }, (_, at) => run.slice(at, at + STRETCH));

/** Words and counting, as in `change-me-in-prod1` or a hex alphabet, stand in ordinary code too. */
export const looksRandom = (text: string): boolean =>
  /\d.*\d|[a-z][A-Z].*\d|\d.*[a-z][A-Z]/.test(text) && !/[-_].*[-_]|(.)\1{3}|1234|6789|abcd/i.test(text);

/** A tool that shortens a line, as an excerpt or a search hit does, can cut through a secret. */
function partsRedactor(secrets: string[]): (text: string) => string {
  const keys = secrets.flatMap((secret) => (secret.includes("://") ? [] : (secret.match(LONG_RUN) ?? [])));
  const known = new Set(keys.flatMap(stretchesOf).filter(looksRandom));
  const holdsPart = (run: string): boolean => {
    for (let at = 0; at + STRETCH <= run.length; at++) if (known.has(run.slice(at, at + STRETCH))) return true;
    return false;
  };
  return (text) => (known.size === 0 ? text : text.replace(LONG_RUN, (run) => (holdsPart(run) ? REDACTED : run)));
}

/** Replaces the environment's secrets, and `others`, wherever they stand in a text. */
export function createRedactor(
  env: Env,
  extraSecretNames: readonly string[] = [],
  others: string[] = [],
): (text: string) => string {
  const forms = [...secretValues(env, extraSecretNames), ...others].flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
  ]);
  const secrets = [...new Set(forms)].sort((a, b) => b.length - a.length);
  const withoutParts = partsRedactor(secrets);
  return (text) => withoutParts(secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text));
}

export const isCodeOrSample = (file: string): boolean => NOT_BY_NAME.test(file);

/** Whether a path in a project is one of the usual places for local secrets, or a copy of one. */
export function isSecretPath(file: string): boolean {
  if (isCodeOrSample(file)) return false;
  if (SECRET_PATHS.some((pattern) => pattern.test(file))) return true;
  const original = file.replace(COPY_MARK, "");
  // A copy may lose its original's leading dot, as `env.bak` does, or gain one, as a swap file does.
  const otherDot = original.replace(/(?<=^|\/)\.?(?=[^/]+$)/, (dot) => (dot ? "" : "."));
  return (
    original !== file &&
    (isSecretPath(original) || (SECRET_PATHS.some((pattern) => pattern.test(otherDot)) && !isCodeOrSample(original)))
  );
}

/** The keys of well-known formats in a text. */
export const keysIn = (text: string): string[] => text.match(KEY_SHAPE) ?? [];

/** Whether a settings file holds a token or password. */
export function holdsCredentials(text: string): boolean {
  const secretSetting = /^[^#;\n]*?(token|password|_auth|authIdent|extraheader)\w*["']?\s*[=: >]/im;
  return secretSetting.test(text) || /https?:\/\/[^\s/@]+@/.test(text) || text.search(KEY_SHAPE) >= 0;
}
