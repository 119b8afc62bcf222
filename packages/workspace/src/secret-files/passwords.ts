// A password has no shape of its own. It is known by the setting that it is given to.
import { isTestData } from "../delivery/by-products.js";
import { isCodeOrSample, isLocalAddress, listedPassword, looksRandom } from "../environment/secrets.js";

const SETTING =
  /^[ \t]*(?:export +|- +)?["']?[\w.:-]*(?:PASSWORD|[Pp]assword|PASSWD|passwd|SECRET|[Ss]ecret|(?<=[A-Z])_(?:TOKEN|PASS|(?<=(?:API|SECRET|PRIVATE)_)KEY))["']? *[=:] *["']?([^\s"']{10,200})["']?,?[ \t\r]*$/gm;
const CONNECTION = /\b(?:server|host|data source) *= *(?:tcp:)?([\w.-]*)[^"\n]{1,500}/gi;
/** Stand-ins, references to a value that is kept elsewhere, code, and what is already encrypted or hashed. */
const NOT_A_PASSWORD =
  /pass|secret|token|test|dev|change|sample|dummy|fake|local|your|^[$%<{/~.^]|^ENC\W|^\w+:\/\/|^arn:|^[\w.]+[([]|[;{]$/i;
/** A development database's login is in such files, and tests need it. */
const OTHER_TEXT = /\.(html?|css|vue|svelte|rst|ipynb|snap|sql|lock)$|(^|\/)(docker-)?compose[\w.-]*\.ya?ml$/i;

/** The passwords that a file of settings holds. Source code and test data are full of made-up ones, and have none. */
export function passwordsInSettings(file: string, text: string): string[] {
  if (isCodeOrSample(file) || OTHER_TEXT.test(file) || isTestData(file.split(/[/\\]/).slice(-3).join("/"))) return [];
  const assigned = Array.from(text.matchAll(SETTING), ([, value = ""]) => value);
  const listed = [...text.matchAll(CONNECTION)].flatMap(([line, host]) =>
    isLocalAddress(`//${host === "." ? "" : host}`) ? [] : (listedPassword(line) ?? []),
  );
  return [...assigned, ...listed].filter(
    (value) => looksRandom(value) && /[a-z]/i.test(value) && !NOT_A_PASSWORD.test(value),
  );
}
