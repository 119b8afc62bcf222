import { existsSync } from "node:fs";
import { readdir, readFile, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { type Env, holdsCredentials, isSecretPath } from "../environment/secrets.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import { homeOf } from "../environment/variables.js";
import { gitFile, tryGit } from "../git/git.js";
import { withoutStandIn } from "../git/stand-in.js";
import { secretsOutsideGit } from "../secret-files/find.js";

// New tools keep inventing places for tokens, so dot-entries in the home folder are hidden unless they are known to
// hold a toolchain. The same goes inside the folders that many programs share.
const SHARED_FOLDERS = [".config", ".local/share", ".local/state", "Library/Application Support"];
const TOOLCHAINS = new Set(
  `asdf bun bundle cabal cache cargo conda corepack cpanm deno dotnet fnm gem ghcup git gitconfig gitignore
  gitignore_global go goenv gradle ivy2 jenv local m2 mise mix nix-profile node-gyp nodenv npm nuget nvm opam pip pipx
  pixi pnpm pnpm-store proto pub-cache pyenv pypoetry python-version rbenv rtx rustup rvm rye sbt sdkman stack swiftpm
  linuxbrew node_modules tool-versions uv virtualenvs volta yarn npmrc yarnrc yarnrc.yml bunfig.toml config fonts
  fnm_multishells jdks n nix npm-global`.split(/\s+/),
);
/** Hidden if they hold a credential. Set-up may read them: they are its way into private registries. */
const REGISTRY_SETTINGS = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".bunfig.toml",
  ".config/pnpm/rc",
  ".config/pip/pip.conf",
  ".pip/pip.conf",
  ".config/uv/uv.toml",
  ".config/go/env",
  ".config/pypoetry/auth.toml",
  "Library/Application Support/pypoetry/auth.toml",
  ".cargo/config.toml",
  ".cargo/credentials",
  ".cargo/credentials.toml",
  ".m2/settings.xml",
  ".gradle/gradle.properties",
  ".bundle/config",
  ".nuget/NuGet/NuGet.Config",
];
const GIT_SETTINGS = [".gitconfig", ".config/git/config"];
const CREDENTIALS = [
  ".config/git/credentials",
  ".gem/credentials",
  ".local/share/uv/credentials",
  ".cache/huggingface/token",
  ".cache/huggingface/stored_tokens",
  ".npm/_logs",
  "Library/Keychains",
  "Library/Cookies",
  "snap",
];
/** Folders in the home folder that hold the user's own life, and nothing that a build needs. */
const PERSONAL =
  /^(Desktop|Documents|Downloads|Dropbox|Google Drive|Mail|Movies|Music|Nextcloud|OneDrive.*|Pictures|Videos)$/;
const SYSTEM_CREDENTIALS = ["/etc/shadow", "/etc/ssh", "/etc/ssl/private", "/run/secrets", "/var/run/secrets"];
const CREDENTIAL_PATH_VARIABLE =
  /CREDENTIALS?(_FILE)?$|(TOKEN|KEY|SECRET|PASSWORD)_(FILE|PATH)$|^(KUBECONFIG|NETRC|GNUPGHOME|DOCKER_CONFIG|GH_CONFIG_DIR|CODEX_HOME|CLAUDE_CONFIG_DIR)$/;
const TOOLCHAIN_VARIABLE =
  /^((JAVA|RUSTUP|CARGO|PNPM|VOLTA)_HOME|GO(ROOT|PATH|MODCACHE)|VIRTUAL_ENV|CONDA_PREFIX|PYENV_ROOT)$/;

const COMMAND_PATIENCE_MS = 20_000;

interface HiddenPaths {
  /** Hidden from every command. */
  secrets: string[];
  /** Hidden from every command but set-up. */
  registrySettings: string[];
}

const namesIn = (dir: string): Promise<string[]> => readdir(dir).catch(() => []);

async function withCredentials(files: string[]): Promise<string[]> {
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  return files.filter((_, index) => holdsCredentials(texts[index] ?? ""));
}

/** Entries that are no known toolchain and hold nothing that commands need. */
async function unknownEntries(env: Env, needed: string[]): Promise<string[]> {
  const home = homeOf(env);
  const shared = new Set([...SHARED_FOLDERS.map((name) => path.join(home, name)), env.XDG_CONFIG_HOME || home]);
  const lists = [...shared.add(home)].map(async (dir) =>
    (await namesIn(dir))
      .filter(
        (name) =>
          (dir !== home || name.startsWith(".") || PERSONAL.test(name)) && !TOOLCHAINS.has(name.replace(/^\./, "")),
      )
      .map((name) => path.join(dir, name)),
  );
  const entries = (await Promise.all(lists)).flat();
  const targets = await Promise.all(entries.map((entry) => realpath(entry).catch(() => undefined)));
  return entries.filter((entry, index) => {
    const target = targets[index];
    return target && !needed.some((kept) => isInside(entry, kept) || isInside(target, kept));
  });
}

/** Files such as `.env` at the top of the home folder, beside the checkout, and in the projects beside it. */
async function neighboursSecrets(env: Env, checkout: string, needed: string[]): Promise<string[]> {
  const inside = async (dir: string): Promise<string[]> => (await namesIn(dir)).map((name) => path.join(dir, name));
  const parent = path.dirname(checkout);
  // Beside a checkout in the temporary folder or at the top lie no projects.
  const beside = isInside(parent, tmpdir()) ? [] : await inside(parent);
  const projects = beside.filter((dir) => dir !== checkout && !path.basename(dir).startsWith("."));
  const entries = [...(await inside(homeOf(env))), ...beside, ...(await Promise.all(projects.map(inside))).flat()];
  // A registry's settings are judged by their content, and set-up needs them.
  const isSecret = (file: string): boolean => isSecretPath(path.basename(file)) && path.basename(file) !== ".npmrc";
  return [...new Set(entries)].filter((file) => isSecret(file) && !needed.some((kept) => isInside(file, kept)));
}

/** What the user keeps in a checkout but out of git, such as `.env`, and the keys that decrypt their repository. */
async function localSecrets(checkout: string, patienceMs?: number): Promise<string[]> {
  const [names, keys] = await Promise.all([
    secretsOutsideGit(checkout, patienceMs),
    tryGit(checkout, ["rev-parse", "--git-dir", "--git-common-dir"]),
  ]);
  const keyFolders = (keys?.split("\n") ?? []).map((folder) => path.resolve(checkout, folder, "git-crypt"));
  return [...names.map((name) => path.join(checkout, name)), ...new Set(keyFolders.filter(existsSync))];
}

/** Paths from the config, which start at `dir` or the home folder. */
export function configuredPaths(env: Env, dir: string, names: string[] = []): string[] {
  return names.map((name) => path.resolve(dir, name.replace(/^~(?=\/|$)/, homeOf(env))));
}

/** What the file tools must not touch in `dir`, so that they are no way around the sandbox. */
export async function hiddenFromTools(
  env: Env,
  dir: string,
  settings: WorkspaceConfig["sandbox"] = {},
): Promise<string[]> {
  const found = await Promise.all([
    withoutStandIn(() => localSecrets(dir)),
    withCredentials([path.join(dir, ".git", "config")]),
  ]);
  const allowed = configuredPaths(env, dir, settings.allowRead);
  const secrets = found.flat().filter((file) => !allowed.includes(path.resolve(file)));
  return [...secrets, ...configuredPaths(env, dir, settings.denyRead)].map(resolveLinks);
}

/** `checkout` is the user's own copy of the project, and `needed` holds paths that must stay in reach. */
export async function findHiddenPaths(env: Env, dir: string, checkout: string, needed: string[]): Promise<HiddenPaths> {
  const inHome = (names: string[]): string[] => names.map((name) => path.join(homeOf(env), name));
  const named = Object.entries(env).flatMap(([name, value = ""]) =>
    CREDENTIAL_PATH_VARIABLE.test(name) ? value.split(path.delimiter).filter((entry) => path.isAbsolute(entry)) : [],
  );
  const toolchains = Object.entries(env).flatMap(([name, value]) => (TOOLCHAIN_VARIABLE.test(name) && value) || []);
  const kept = [...needed, ...toolchains, dir, process.execPath];
  const cargoHome = env.CARGO_HOME ? [path.join(env.CARGO_HOME, "credentials.toml")] : [];
  const userNpmrc = env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig;
  // A worktree's settings are in the repository that it belongs to.
  const checkoutConfig = await gitFile(checkout, "config").catch(() => path.join(checkout, ".git", "config"));
  const [unknown, neighbours, local, gitSettings, registrySettings] = await Promise.all([
    unknownEntries(env, [...kept, checkoutConfig]),
    neighboursSecrets(env, checkout, kept),
    // A command in the checkout itself may need the large file, and so waits longer to learn that it is harmless.
    localSecrets(checkout, checkout === dir ? COMMAND_PATIENCE_MS : 0),
    withCredentials([...inHome(GIT_SETTINGS), ...(checkout === dir ? [] : [checkoutConfig])]),
    withCredentials([...inHome(REGISTRY_SETTINGS), ...cargoHome, ...(userNpmrc ? [userNpmrc] : [])]),
  ]);
  // Both hold earlier contents of the user's files, secret ones too.
  const copies = [devflowHome("checkpoints"), devflowHome("journal")];
  return {
    secrets: [
      ...unknown,
      ...neighbours,
      ...local,
      ...copies,
      ...gitSettings,
      ...named,
      ...inHome(CREDENTIALS),
      ...SYSTEM_CREDENTIALS,
    ],
    registrySettings,
  };
}
