// Where toolchains keep programs, packages and settings in the home folder. Their logins and histories are not listed.
import path from "node:path";
import { pathsIn } from "../disk/files.js";
import type { Env } from "../environment/secrets.js";
import { homeOf } from "../environment/variables.js";

/** A folder, the variable that moves it, and the parts of it that commands need. With no parts, they need all of it. */
const PLACES = `
.nvm NVM_DIR | .fnm FNM_DIR | .volta VOLTA_HOME | .nodenv NODENV_ROOT | n N_PREFIX bin lib include n | .n | .node-gyp
.bun BUN_INSTALL bin install | .deno DENO_INSTALL bin | .yarn - berry bin releases switch | .npm-global | .node_modules
.pnpm-store | .local/share/pnpm PNPM_HOME | Library/pnpm | .cache/node/corepack COREPACK_HOME
.pyenv PYENV_ROOT | .virtualenvs WORKON_HOME | .rye RYE_HOME py self shims tools | .pixi PIXI_HOME bin envs
miniconda3 | anaconda3 | miniforge3 | mambaforge | micromamba MAMBA_ROOT_PREFIX | .local/share/mamba | nltk_data NLTK_DATA
.conda - envs pkgs environments.txt | .local/pipx PIPX_HOME venvs shared | .local/share/uv - python tools
.rustup RUSTUP_HOME | .cargo CARGO_HOME bin registry git env config config.toml
go GOPATH bin pkg | .goenv GOENV_ROOT | .gvm GVM_ROOT gos
.m2 - repository wrapper toolchains.xml extensions.xml | .gradle GRADLE_USER_HOME caches wrapper jdks
.sdkman SDKMAN_DIR | .jenv JENV_ROOT | .jdks | .ivy2 - cache local jars | .sbt - boot launchers preloaded | .konan
.rbenv RBENV_ROOT | .rvm | .rubies | .gem - ruby jruby specs | .local/share/gem - ruby specs | .bundle - ruby cache
.dotnet DOTNET_ROOT dotnet host sdk sdk-manifests shared packs templates metadata tools | .nuget - packages
.asdf ASDF_DATA_DIR | .local/share/mise MISE_DATA_DIR | .proto PROTO_HOME | .nix-profile | .linuxbrew
.ghcup | .cabal - bin lib packages store | .stack - programs snapshots pantry | .opam OPAMROOT | .mix - archives elixir
.julia - packages artifacts compiled environments juliaup | R - x86_64-pc-linux-gnu-library aarch64-unknown-linux-gnu-library
.composer COMPOSER_HOME vendor | .config/composer - vendor | .phpenv | .plenv | .luarocks - bin lib share | Android/Sdk
.hex - packages | .pub-cache PUB_CACHE bin git hosted hosted-hashes global_packages | perl5 | .cpanm | .swiftpm - cache
.local - bin lib include | .local/share - fnm rtx pipx virtualenvs pypoetry/venv hatch/env fonts | .fonts
.local/state - mise/trusted-configs | .config - git/ignore git/attributes fontconfig
.cache - ms-playwright Cypress puppeteer selenium electron prisma pypoetry/virtualenvs uv yarn coursier rattler
.cache - huggingface/hub torch/hub
Library/Caches - ms-playwright Cypress pypoetry/virtualenvs node Yarn Coursier
Library - Python Java Fonts Android/sdk Developer/Toolchains
. - .gitignore .gitignore_global .gitattributes`
  .trim()
  .split(/\n| \| /)
  .map((row) => row.split(" "));

/** Commands can read these unless they hold a credential. Set-up always can: they lead it into private registries. */
const REGISTRY_SETTINGS = `.npmrc .yarnrc .yarnrc.yml .bunfig.toml .config/pnpm/rc .config/pnpm/config.yaml
  .config/pip/pip.conf .pip/pip.conf .config/uv/uv.toml .condarc .config/go/env .config/pypoetry/config.toml
  .config/pypoetry/auth.toml .cargo/config .cargo/config.toml .cargo/credentials .cargo/credentials.toml .m2/settings.xml
  .mavenrc .mambarc .sbt/repositories
  .gradle/gradle.properties .bundle/config .gemrc .nuget/NuGet/NuGet.Config .config/mise/config.toml .asdfrc`
  .split(/\s+/)
  .concat(
    ["pypoetry/config.toml", "pypoetry/auth.toml", "go/env"].map((name) => `Library/Application Support/${name}`),
  );
const SETTINGS_VARIABLE = /^(npm_config_(user|global)config|PIP_CONFIG_FILE|UV_CONFIG_FILE|GOENV|CONDARC)$/i;

const SHARED_FOLDERS = {
  ".config": "XDG_CONFIG_HOME",
  ".cache": "XDG_CACHE_HOME",
  ".local/share": "XDG_DATA_HOME",
  ".local/state": "XDG_STATE_HOME",
};

/** A path in the home folder, and where an XDG variable has moved it. */
export function inHome(env: Env, name: string): string[] {
  const moved = Object.entries(SHARED_FOLDERS).flatMap(([folder, variable]) =>
    env[variable] && name.startsWith(`${folder}/`) ? path.join(env[variable], name.slice(folder.length)) : [],
  );
  return [path.join(homeOf(env), name), ...moved];
}

export function toolchainHomes(env: Env): string[] {
  const known = PLACES.flatMap(([folder = "", variable = "", ...parts]) =>
    (parts.length > 0 ? parts : ["."]).flatMap((part) => [
      ...inHome(env, path.join(folder, part)),
      ...(env[variable]?.split(path.delimiter).map((moved) => path.join(moved, part)) ?? []),
    ]),
  );
  const goVersions = pathsIn(path.join(homeOf(env), "sdk")).filter((folder) => /\/go(\d[^/]*|tip)$/.test(folder));
  return [...known, ...goVersions, path.join(homeOf(env), "Library/Application Support/fnm")];
}

export function registrySettings(env: Env): string[] {
  const cargo = ["config", "config.toml", "credentials.toml"];
  return [
    ...REGISTRY_SETTINGS.flatMap((name) => inHome(env, name)),
    ...cargo.flatMap((name) => (env.CARGO_HOME ? path.join(env.CARGO_HOME, name) : [])),
    ...Object.entries(env).flatMap(([name, value]) => (SETTINGS_VARIABLE.test(name) && value) || []),
  ];
}

export const gitSettings = (env: Env): string[] => [
  ...[".gitconfig", ".config/git/config"].flatMap((name) => inHome(env, name)),
  ...(env.GIT_CONFIG_GLOBAL ? [env.GIT_CONFIG_GLOBAL] : []),
];
