// The paths that the user's own settings send a toolchain to. Settings also name keys and other work, so only known ones count.
import path from "node:path";
import { parseEnv } from "node:util";
import { pathsIn, textOf } from "../disk/files.js";
import { type Env, holdsCredentials } from "../environment/secrets.js";
import { homeOf } from "../environment/variables.js";
import { gitSettings, inHome, registrySettings } from "./toolchain-homes.js";

const SETTINGS = [
  "cafile|cainfo|cert|ssl_verify|httpsCaFilePath|javax\\.net\\.ssl\\.trustStore|find[-_]links|constraint",
  "localRepository|maven\\.repo\\.local|jdkHome|JAVA_HOME|javaagent|org\\.gradle\\.java\\.(?:home|installations\\.paths)",
  "directory|local-registry|linker|paths?|envs_dirs|BUNDLE_PATH|(?:cache|global)Folder|yarn-offline-mirror",
].join("|");
/** Not the end of a longer name, such as pip's `client-cert`. */
const BEFORE_SETTING = String.raw`(?<=(?:^|[\s<{"'=])(?:-D?|--|PIP_|UV_|virtualenvs\.)?)`;
const COMPILER_FLAG = String.raw`(?<=[\s"'=])-(?:[IL]|isystem|-sysroot)`;
const HOME = /~|\$HOME|\$\{(?:HOME|user\.home)\}/;
const PATH = new RegExp(String.raw`(?:file://|${HOME.source})?/[^\s"',:<\]]+`, "g");
const SETTING = new RegExp(
  String.raw`(?:${BEFORE_SETTING}(?:${SETTINGS})|${COMPILER_FLAG})((?:[\s"',:=>[-]*${PATH.source})+)`,
  "gim",
);
const OPTIONS_VARIABLE = /^(\w*FLAGS|\w+_(OPTS|OPTIONS)|MAVEN_ARGS|(PIP|UV)_\w+|BUNDLE_PATH)$/;
const MOST_INCLUDES = 50;

const absolute = (name: string, env: Env, from = "/"): string =>
  path.resolve(from, name.replace(/^file:\/\//, "").replace(new RegExp(`^(${HOME.source})`), homeOf(env)));

/** Git passes over an included file that is missing, so one with a credential is just left out. */
function gitIncludes(env: Env): string[] {
  const files = new Set(gitSettings(env));
  for (const file of files)
    for (const [, name = ""] of textOf(file).matchAll(/^\s*(?:path|sslCAInfo)\s*=\s*"?(.+?)"?\s*$/gim))
      if (files.size < MOST_INCLUDES) files.add(absolute(name, env, path.dirname(file)));
  return [...files];
}

/** With the places that `go env -w` has set, which count as variables do. */
export function withGoSettings<T extends Env>(env: T): T {
  const files = env.GOENV
    ? [env.GOENV]
    : [".config/go/env", "Library/Application Support/go/env"].flatMap((name) => inHome(env, name));
  const settings = Object.entries(parseEnv(files.map((file) => textOf(file)).join("\n")));
  return {
    ...Object.fromEntries(settings.filter(([name]) => /^(GO(PATH|MODCACHE|ROOT)|CC|CXX|CGO_\w+)$/.test(name))),
    ...env,
  };
}

/** Stores, certificates and libraries, but no file that holds a credential. */
export function namedBySettings(env: Env): string[] {
  const texts = [
    ...[...registrySettings(env), ...inHome(env, ".m2/toolchains.xml")].map((file) =>
      textOf(file).replaceAll(/^\s*[#;].*/gm, ""),
    ),
    ...Object.entries(env).flatMap(([name, value]) => (OPTIONS_VARIABLE.test(name) ? `${name}=${value}` : [])),
  ];
  const named = texts.flatMap((text) =>
    [...text.matchAll(SETTING)].flatMap(([, value = ""]) => value.match(PATH) ?? []),
  );
  const lists = [...inHome(env, ".conda/environments.txt"), ...pathsIn("/etc/ld.so.conf.d")];
  const listed = lists.flatMap((file) => textOf(file).match(/^\/.*/gm) ?? []);
  const isHarmless = (text: string): boolean => !holdsCredentials(text) && !text.includes("PRIVATE KEY");
  return [...named.map((name) => absolute(name, env)), ...listed, ...gitIncludes(env)].filter((file) =>
    isHarmless(textOf(file)),
  );
}
