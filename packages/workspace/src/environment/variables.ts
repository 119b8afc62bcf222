import { homedir } from "node:os";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { quote } from "shlex";
import type { Env } from "./secrets.js";

/** Set by whatever started DevFlow (an npm script, a git hook, a test runner), and wrong for another folder. */
const CALLER_VARIABLE =
  /^(npm_(package_.*|lifecycle_.*|command|execpath|config_(local_prefix|user_agent))|INIT_CWD|NODE_TEST_CONTEXT|GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|CONFIG_(COUNT|VALUE_\d+)))$/;

export const homeOf = (env: Env): string => env.HOME || homedir();

/**
 * The environment for programs that start outside the sandbox. No program is looked up in a folder that a model can
 * write to, or it could supply its own `bash` or `git`.
 */
export function withoutProgramsIn(env: Record<string, string>, dirs: string[]): Record<string, string> {
  const isTrusted = (entry: string): boolean => path.isAbsolute(entry) && !dirs.some((dir) => isInside(dir, entry));
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name]) => !CALLER_VARIABLE.test(name))
      .map(([name, value]) =>
        name.toUpperCase() === "PATH"
          ? ["PATH", value.split(path.delimiter).filter(isTrusted).join(path.delimiter)]
          : [name, value],
      ),
  );
}

/** Points build caches at a folder of DevFlow's, and keeps what is only read from the user's caches in reach. */
export function cacheVariables(env: Env, cacheDir: string): Record<string, string> {
  const userCache = env.XDG_CACHE_HOME || path.join(homeOf(env), ".cache");
  const browsers = process.platform === "linux" && {
    PLAYWRIGHT_BROWSERS_PATH: env.PLAYWRIGHT_BROWSERS_PATH || path.join(userCache, "ms-playwright"),
    CYPRESS_CACHE_FOLDER: env.CYPRESS_CACHE_FOLDER || path.join(userCache, "Cypress"),
  };
  const moved = [
    "GOCACHE",
    "GOLANGCI_LINT_CACHE",
    "npm_config_cache",
    "BUN_INSTALL_CACHE_DIR",
    "PIP_CACHE_DIR",
    "UV_CACHE_DIR",
    "POETRY_CACHE_DIR",
    "MISE_CACHE_DIR",
    "CCACHE_DIR",
    "COMPOSER_CACHE_DIR",
    "DOTNET_CLI_HOME",
  ];
  return {
    ...Object.fromEntries(moved.map((name) => [name, path.join(cacheDir, name.toLowerCase())])),
    ...browsers,
    // node-gyp reads this without npm warning of an unknown setting.
    npm_package_config_node_gyp_devdir: path.join(cacheDir, "node-gyp"),
    XDG_CACHE_HOME: cacheDir,
    NUGET_PACKAGES: nugetPackages(env),
    COREPACK_HOME: corepackHome(env),
    // sccache hands compilation to a server outside the sandbox.
    RUSTC_WRAPPER: "",
  };
}

const corepackHome = (env: Env): string =>
  env.COREPACK_HOME || path.join(env.XDG_CACHE_HOME || path.join(homeOf(env), ".cache"), "node", "corepack");

const nugetPackages = (env: Env): string => env.NUGET_PACKAGES || path.join(homeOf(env), ".nuget", "packages");

const gradleHome = (env: Env): string => env.GRADLE_USER_HOME || path.join(homeOf(env), ".gradle");

/** Gradle must write to its home, so it gets one of DevFlow's, and only reads the user's downloads. */
export const gradleVariables = (env: Env, cacheDir: string): Record<string, string> => ({
  GRADLE_USER_HOME: path.join(cacheDir, "gradle"),
  GRADLE_RO_DEP_CACHE: path.join(gradleHome(env), "caches"),
});

/** Shell text that links the versions of Gradle that the user's wrapper has downloaded into that home. */
export function gradlePrelude(command: string, env: Env): string {
  if (!/\bgradlew\b/.test(command)) return "";
  const link = `cp -Rsn ${quote(path.join(gradleHome(env), "wrapper"))} "$GRADLE_USER_HOME"`;
  return `{ mkdir -p "$GRADLE_USER_HOME"; ${link}; find "$GRADLE_USER_HOME/wrapper" -name '*.lck' -delete; } 2>/dev/null; `;
}

const dataHome = (env: Env): string => env.XDG_DATA_HOME || path.join(homeOf(env), ".local", "share");

function pnpmHome(env: Env): string {
  const isMac = process.platform === "darwin" && !env.XDG_DATA_HOME;
  return env.PNPM_HOME || path.join(isMac ? path.join(homeOf(env), "Library") : dataHome(env), "pnpm");
}

/** npm warns of settings that it does not know, so only a command that names pnpm gets these. */
export function pnpmVariables(command: string, env: Env, sandboxed: boolean): Record<string, string> {
  if (!/\bpnpm\b/.test(command)) return {};
  const settings = {
    // With hard links, an edit under node_modules would change the user's store and checkout.
    package_import_method: "clone-or-copy",
    // Copied packages have new dates, which would start an install before every script.
    verify_deps_before_run: "false",
    // pnpm would take the sandbox's mounts for another disk, and start a store inside the project.
    ...(sandboxed && { store_dir: path.join(pnpmHome(env), "store") }),
  };
  // pnpm 11 changed the prefix.
  const named = Object.entries(settings).flatMap(([name, value]) =>
    ["npm", "pnpm"].map((prefix) => [`${prefix}_config_${name}`, value]),
  );
  return Object.fromEntries(named);
}

/** The user's download stores that a set-up command fills, as their own install would. Later commands only read them. */
export function storesFilledBy(command: string, env: Env): string[] {
  const home = homeOf(env);
  const cargo = env.CARGO_HOME || path.join(home, ".cargo");
  const goPackages = path.join(env.GOPATH?.split(path.delimiter)[0] || path.join(home, "go"), "pkg");
  const stores: Record<string, string[]> = {
    pnpm: [path.join(pnpmHome(env), "store"), path.join(pnpmHome(env), ".tools"), corepackHome(env)],
    yarn: [path.join(home, ".yarn", "berry"), corepackHome(env)],
    go: [env.GOMODCACHE || path.join(goPackages, "mod"), path.join(goPackages, "sumdb")],
    cargo: [path.join(cargo, "registry"), path.join(cargo, "git")],
    mvn: [path.join(home, ".m2", "repository")],
    "./mvnw": [path.join(home, ".m2", "repository"), path.join(home, ".m2", "wrapper")],
    gradle: [gradleHome(env)],
    "./gradlew": [gradleHome(env)],
    dotnet: [nugetPackages(env)],
    uv: [path.join(dataHome(env), "uv", "python")],
  };
  const words = command.split(/[\s;&|()]+/);
  return Object.entries(stores).flatMap(([program, dirs]) => (words.includes(program) ? dirs : []));
}
