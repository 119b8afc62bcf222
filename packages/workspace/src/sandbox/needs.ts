// What a project's commands must be able to read outside it: the user's toolchains, and the projects that it links to.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { attempt, entriesIn, holdsAny, pathsIn, realPathOf, textOf } from "../disk/files.js";
import type { Env } from "../environment/secrets.js";
import { homeOf } from "../environment/variables.js";
import { gitPaths, tryGit } from "../git/git.js";
import { toolchainHomes } from "./toolchain-homes.js";
import { namedBySettings } from "./toolchain-settings.js";

const MANIFESTS =
  `package.json pyproject.toml setup.py Cargo.toml go.mod go.work pom.xml settings.gradle settings.gradle.kts
  composer.json Gemfile CMakeLists.txt tsconfig.json`.split(/\s+/);
/** A folder with one of these was unpacked from a toolchain's release, or made by its installer. */
const INSTALL_MARKERS = ["pyvenv.cfg", "conda-meta", "release", "VERSION", "boot", "include", "libexec", "bin/cache"];
const INSTALL_PARTS = ["bin", "sbin", "lib", "lib64", "libexec", "include", "share", "node_modules"];
/** Tools look for these in every folder above the project. */
const INHERITED = `node_modules .tool-versions .nvmrc .node-version .python-version .ruby-version .java-version
  rust-toolchain rust-toolchain.toml .editorconfig go.work go.work.sum`.split(/\s+/);
const PROGRAM_VARIABLE = /^(CC|CXX|PYTHON|UV_PYTHON|SHELL|\w+_(BIN|EXE|EXECUTABLE_PATH))$/;
const TOOLCHAIN_VARIABLE = new RegExp(
  `^(${[
    "(JAVA|JDK|GRAALVM|MAVEN|M2|GRADLE|KOTLIN|SCALA|GEM|CUDA|ANDROID(_NDK)?)_HOME\\w*",
    "(NODE|GEM|LD_LIBRARY|DYLD_LIBRARY|LIBRARY|PKG_CONFIG|CMAKE_PREFIX|C_INCLUDE|CPLUS_INCLUDE|PLAYWRIGHT_BROWSERS)_PATH",
    "GOROOT|GOMODCACHE|PYTHON(PATH|HOME|USERBASE)|R_LIBS\\w*|CLASSPATH|CPATH|PERL5LIB|VIRTUAL_ENV|CONDA_PREFIX(_\\d+)?|NUGET_PACKAGES",
    "(ANDROID_SDK|FLUTTER|VCPKG)_ROOT|UV_(PYTHON_INSTALL|TOOL)_DIR|UV_PROJECT_ENVIRONMENT|CYPRESS_CACHE_FOLDER",
    "NODE_EXTRA_CA_CERTS|(NIX_)?SSL_CERT_(FILE|DIR)|\\w+_CA_BUNDLE|\\w+_CAINFO|PIP_CERT|npm_config_cafile",
  ].join("|")})$`,
  "i",
);
const NAMED_PATH = /(?<![\w.$})/:-])(?:\$HOME|\$\{HOME\}|~|\.\.)?\/[^\s"'`:;,<>|&(){}[\]$*]+/g;
/** One that has a line or a pair of quotes to itself. */
const SPACED_PATH = /(?<=^|["'])(?:\$HOME|\$\{HOME\}|\.\.)?\/[^"'\n]* [^"'\r\n]*/gm;
const PACKAGES = /^.*?\/node_modules(?=\/|$)/;
const DISTRIBUTION_PROGRAMS = /^(\/usr)?\/s?bin$/;
const LARGEST_LAUNCHER = 8192;
const MOST_MANIFESTS = 500;

export interface Needs {
  paths: string[];
  /** Those of them that are someone's work, and so can hold secrets anywhere. */
  projects: string[];
}

class Finder {
  readonly paths = new Set<string>();
  readonly projects = new Set<string>();
  readonly #seen = new Set<string>();
  readonly #home: string;
  readonly #checkout: string;
  readonly #isSystem: (file: string) => boolean;

  constructor(home: string, checkout: string, isSystem: (file: string) => boolean) {
    this.#home = home;
    this.#checkout = checkout;
    this.#isSystem = isSystem;
  }

  /** Nothing that is merely found may open the whole home folder, or the projects beside the checkout. */
  #isTooWide(real: string): boolean {
    const shared = [".local", ".config", ".cache"].map((name) => path.join(this.#home, name));
    return [...shared, this.#checkout].some((kept) => isInside(real, kept));
  }

  #isNew(kind: string, file: string): boolean {
    return this.#seen.size < this.#seen.add(`${kind} ${file}`).size;
  }

  add(file: string): boolean {
    const real = path.isAbsolute(file) && realPathOf(file);
    if (!real || this.#isTooWide(real)) return false;
    this.paths.add(file);
    return true;
  }

  #named(text: string, from: string): string[] {
    const names = [NAMED_PATH, SPACED_PATH].flatMap((pattern) => text.match(pattern) ?? []);
    return names.map((name) => path.resolve(from, name.replace(/^(\$\{?HOME\}?|~)/, this.#home)));
  }

  /** What belongs with a folder of programs. */
  #install(programs: string): void {
    if (!this.#isNew("install", programs)) return;
    const prefix = /^(s?bin|condabin|libexec|exe)$/.test(path.basename(programs)) ? path.dirname(programs) : programs;
    this.python(prefix);
    if (this.#isSystem(programs)) return;
    const packages = PACKAGES.exec(programs)?.[0] ?? /^.*\/vendor(?=\/bin$)/.exec(programs)?.[0];
    if (packages && this.add(packages)) return;
    if (this.#project(prefix) || (holdsAny(prefix, INSTALL_MARKERS) && this.add(prefix))) return;
    if (prefix === programs && this.#project(path.dirname(prefix))) return;
    // Programs keep the user's data in this `share`.
    const parts = INSTALL_PARTS.filter((part) => part !== "share" || path.basename(prefix) !== ".local");
    for (const part of parts) this.add(path.join(prefix, part));
  }

  program(file: string): void {
    const real = realPathOf(file);
    if (!real || !this.#isNew("program", file) || !statSync(real).isFile()) return;
    this.add(file);
    this.#install(path.dirname(real));
    if (!DISTRIBUTION_PROGRAMS.test(path.dirname(real))) this.#launcher(real);
  }

  /** A script that hands its arguments on needs the program that it starts, and what it names beside that one. */
  #launcher(file: string): void {
    const text = textOf(file, LARGEST_LAUNCHER);
    if (!text.startsWith("#!")) return;
    const starts = text.match(/^#!.*|^.*\$(@|\*|\{@\}).*/gm)?.join("\n") ?? "";
    const isProgram = (name: string): boolean =>
      /\.([cm]?js|jar|phar|py|rb)$/.test(name) || Boolean(attempt(() => statSync(name).mode & 0o111));
    for (const program of this.#named(starts, "/").filter(isProgram)) {
      this.program(program);
      const tools = /^(.+)\/[^/]+\/bin\/[^/]+$/.exec(program)?.[1];
      if (!tools || isInside(this.#home, tools) || this.#isTooWide(tools)) continue;
      for (const beside of this.#named(text, "/")) if (path.dirname(beside) === tools) this.add(beside);
    }
  }

  programsIn(folder: string): void {
    const real = path.isAbsolute(folder) && realPathOf(folder);
    if (!real || !this.add(folder) || !this.#isNew("programs", real)) return;
    this.#install(real);
    for (const entry of entriesIn(real)) {
      const file = path.join(real, entry.name);
      if (entry.isSymbolicLink()) this.program(file);
      else if (!DISTRIBUTION_PROGRAMS.test(real)) this.#launcher(file);
    }
  }

  /** A folder of installed packages, of which some may be links, as `npm link` makes them. */
  #packages(folder: string): void {
    if (!this.#isNew("packages", folder) || !this.add(folder)) return;
    const scopes = pathsIn(folder).filter((scope) => path.basename(scope).startsWith("@"));
    for (const scope of [folder, ...scopes]) this.#linksIn(scope);
  }

  #linksIn(folder: string): void {
    for (const entry of entriesIn(folder)) if (entry.isSymbolicLink()) this.#linked(path.join(folder, entry.name));
  }

  /** A repository or a model can name any path, so only a package or a part of one is opened. */
  #linked(file: string): void {
    const real = realPathOf(file);
    if (!real || isInside(this.#checkout, real) || this.#isSystem(real)) return;
    const packages = PACKAGES.exec(real)?.[0];
    if (packages) this.add(packages);
    if (packages || [real, path.dirname(real), path.join(real, "../..")].some((top) => this.#project(top)))
      this.add(file);
  }

  #project(folder: string): boolean {
    if (!holdsAny(folder, MANIFESTS) || isInside(this.#checkout, folder) || !this.add(folder)) return false;
    if (this.projects.size < this.projects.add(folder).size) this.dependenciesOf(folder, MANIFESTS);
    return true;
  }

  /** A project among them is opened as one, so that its secrets stay hidden. */
  fromSettings(file: string): void {
    if (this.#isSystem(realPathOf(file) ?? "/") || this.#project(file)) return;
    if (this.add(file) && path.basename(path.dirname(file)) === "bin") this.program(file);
  }

  /** A Python environment needs the interpreter that it was made from, and its editable installs. */
  python(prefix: string): void {
    const base = /^home = (.*)$/m.exec(textOf(path.join(prefix, "pyvenv.cfg")))?.[1];
    if (base) this.add(prefix);
    for (const python of base ? [path.join(prefix, "bin/python"), path.join(base, "python3")] : [])
      if (/\/(python|pypy)[\w.]*$/.test(realPathOf(python) ?? "")) this.program(python);
    const versions = pathsIn(path.join(prefix, "lib")).filter((folder) => /\/(python|pypy)[\w.]*$/.test(folder));
    const sites = versions.flatMap((version) => ["site", "dist"].map((kind) => path.join(version, `${kind}-packages`)));
    for (const file of sites.flatMap(pathsIn))
      if (/\.(pth|egg-link)$|__editable__.*\.py$/.test(file))
        for (const source of this.#named(textOf(file), prefix)) this.#linked(source);
  }

  dependenciesOf(project: string, manifests: string[]): void {
    for (const manifest of manifests.map((name) => path.join(project, name))) {
      const [folder, text] = [path.dirname(manifest), textOf(manifest).replaceAll(/\b(file|link|portal):/g, " ")];
      for (const file of this.#named(text, folder)) this.#linked(file);
      if (!this.#isNew("folder", folder)) continue;
      const modules = path.join(folder, "node_modules");
      if (path.basename(realPathOf(modules) ?? "") === "node_modules") this.#packages(modules);
      for (const name of [".venv", "venv"]) this.python(path.join(folder, name));
      for (const each of [folder, ...pathsIn(path.join(folder, "vendor"))]) this.#linksIn(each);
    }
    for (let above = project; above !== path.dirname(above); ) {
      above = path.dirname(above);
      if (!this.#isNew("above", above)) continue;
      for (const name of INHERITED) this.add(path.join(above, name));
      // Go loads every module of a workspace, whichever it builds.
      for (const word of textOf(path.join(above, "go.work")).match(/(?<=")[^"\n]+(?=")|[^\s"()]+/g) ?? [])
        if (existsSync(path.resolve(above, word, "go.mod"))) this.#linked(path.resolve(above, word));
    }
  }
}

/** A worktree's repository, the objects that it borrows, and the files that git's settings name. */
async function gitNeeds(checkout: string): Promise<string[]> {
  const [folder, files] = await Promise.all([
    tryGit(checkout, ["rev-parse", "--git-common-dir"]),
    tryGit(checkout, ["config", "--type=path", "--get-regexp", "^core\\.(excludes|attributes)file$"]),
  ]);
  if (!folder) return [];
  const objects = path.resolve(checkout, folder, "objects");
  const borrowed = textOf(path.join(objects, "info", "alternates")).match(/^[^#].*/gm) ?? [];
  const named = files?.match(/(?<= ).*/g) ?? [];
  return [path.dirname(objects), ...borrowed.map((name) => path.resolve(objects, name)), ...named];
}

/** The Pythons that a version manager's shims start in this checkout. Others may be linked to unrelated projects. */
function pythonsBehind(shims: string, env: Env, checkout: string): string[] {
  if (path.basename(shims) !== "shims") return [];
  const root = path.dirname(shims);
  const files = [checkout, homeOf(env)].flatMap((folder) =>
    [".python-version", ".tool-versions", "mise.toml", ".config/mise/config.toml"].map((name) =>
      path.join(folder, name),
    ),
  );
  const text = [env.PYENV_VERSION, ...[...files, path.join(root, "version")].map((file) => textOf(file))].join(" ");
  const chosen = text.match(/[\w.-]+/g) ?? [];
  return ["versions", "installs/python"]
    .flatMap((name) => pathsIn(path.join(root, name)))
    .filter((folder) => chosen.some((version) => `${path.basename(folder)}.`.startsWith(`${version}.`)));
}

async function manifestsOf(checkout: string): Promise<string[]> {
  const tracked = await gitPaths(checkout, ["ls-files", "--", ...MANIFESTS.map((name) => `*/${name}`)]).catch(() => []);
  return [...MANIFESTS, ...tracked.slice(0, MOST_MANIFESTS)];
}

/** What a project itself leads to, without the toolchains. */
export async function findDependencies(env: Env, checkout: string): Promise<string[]> {
  const finder = new Finder(realPathOf(homeOf(env)) ?? homeOf(env), checkout, () => false);
  finder.dependenciesOf(checkout, await manifestsOf(checkout));
  return [...finder.paths];
}

/** `env` is what commands get. `isSystem` tells the real paths that are readable anyway. */
export async function findNeeds(env: Env, checkout: string, isSystem: (file: string) => boolean): Promise<Needs> {
  const [ofGit, manifests] = await Promise.all([gitNeeds(checkout), manifestsOf(checkout)]);
  const finder = new Finder(realPathOf(homeOf(env)) ?? homeOf(env), checkout, isSystem);
  for (const file of [...toolchainHomes(env), ...ofGit]) finder.add(file);
  for (const file of namedBySettings(env)) finder.fromSettings(file);
  for (const folder of env.PATH?.split(path.delimiter) ?? []) {
    finder.programsIn(folder);
    for (const python of pythonsBehind(folder, env, checkout)) finder.python(python);
  }
  finder.python(path.join(homeOf(env), ".local"));
  finder.program(process.execPath);
  for (const [name, value = ""] of Object.entries(env)) {
    if (TOOLCHAIN_VARIABLE.test(name)) for (const file of value.split(path.delimiter)) finder.add(file);
    else if (PROGRAM_VARIABLE.test(name) && path.isAbsolute(value)) finder.program(value);
    else if (name === "NODE_OPTIONS") for (const file of value.match(NAMED_PATH) ?? []) finder.program(file);
  }
  finder.dependenciesOf(checkout, manifests);
  return { paths: [...finder.paths].filter(existsSync), projects: [...finder.projects] };
}
