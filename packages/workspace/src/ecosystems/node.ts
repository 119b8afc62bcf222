import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf } from "./ecosystem.js";
import {
  expandScript,
  installCommand,
  LOCKFILES,
  type Manifest,
  packageManagerOf,
  parseManifest,
  readManifest,
} from "./node-project.js";

/** The kinds of check, in the order in which they run: each one's usual script names, and what such a script runs. */
const KINDS = [
  {
    names: "typecheck type-check check-types check:types check:type types:check test:types lint:types types tsc".split(
      " ",
    ),
    runs: /\b(tsc|tsgo|svelte-check|tsd)\b/,
  },
  { names: ["lint", "check:lint", "lint:check"], runs: /\b(eslint|xo|standard|oxlint|biome (check|ci|lint))\b/ },
  {
    names: ["test", "test:ci", "test:unit", "tests", "unit"],
    runs: /\b(vitest|jest|mocha|ava|tap|tape|uvu)\b|--test\b/,
  },
];
const RUNS_MEMBERS = /\b(turbo|lerna|nx|workspaces)\b|\s(-r|-ws|--recursive)\b/;
const UNUSABLE_SCRIPT = /no test specified|--watch(All)?(?![=\w])|^\s*$/;

const scriptIn = ({ scripts }: Manifest, names: string[]): string | undefined =>
  names.find((name) => !UNUSABLE_SCRIPT.test(scripts[name] ?? ""));

const hasMembers = ({ files }: Folder, manifest: Manifest): boolean =>
  Boolean(manifest.workspaces) || files.includes("pnpm-workspace.yaml");

const scriptsRunByCi = ({ ci = [] }: Folder): string[] =>
  ci.flatMap((command) => /^(?:npm|pnpm|yarn|bun) (?:run )?([\w:.-]+)/.exec(command)?.[1] ?? []);

async function detect(folder: Folder): Promise<Commands> {
  const { dir, files } = folder;
  const manifest = await readManifest(dir);
  if (!manifest) return NO_COMMANDS;
  const manager = packageManagerOf(dir, manifest);
  const isWorkspace = hasMembers(folder, manifest);
  const memberFiles = isWorkspace ? files.filter((name) => name.endsWith("/package.json")) : [];
  const members = await Promise.all(memberFiles.map(async (name) => parseManifest(await textOf(folder, name))));

  const inMembers = (name: string): string =>
    ({
      npm: `npm run ${name} --workspaces --if-present`,
      pnpm: `pnpm --recursive --no-bail --if-present run ${name}`,
      yarn: files.includes(".yarnrc.yml") ? `yarn workspaces foreach -At run ${name}` : `yarn workspaces run ${name}`,
      bun: `bun run --filter '*' ${name}`,
    })[manager];
  const inCi = scriptsRunByCi(folder);
  const expanded = (name: string): string => expandScript(manifest.scripts, name) ?? "";
  const testSteps = expanded("test")
    .split("&&")
    .map((step) => step.replaceAll(/^[\s(]+|[\s)]+$/g, ""));
  const commandFor = ({ names, runs }: { names: string[]; runs?: RegExp }): string[] => {
    const own = scriptIn(manifest, [
      ...names,
      ...inCi.filter((name) => name !== "build" && runs?.test(expanded(name))),
    ]);
    // The test script may run it already.
    if (own && own !== "test" && scriptIn(manifest, ["test"]) && testSteps.includes(expanded(own))) return [];
    if (own) return [own === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${own}`];
    const shared = names.find((name) => members.some((member) => scriptIn(member, [name])));
    return shared ? [inMembers(shared)] : [];
  };

  const checks = [...new Set(KINDS.flatMap(commandFor))];
  // Packages and their tests import each other's build output. An application's build is slow and seldom needed.
  const needsBuild = isWorkspace || manifest.main || manifest.exports || manifest.bin || checks.length === 0;
  const [build, test] = ["build", "test"].map((name) => expandScript(manifest.scripts, name));
  const testsBuild = build && test?.includes(build);
  const { dependencies, devDependencies, optionalDependencies } = manifest;
  const hasPackages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length > 0;
  return {
    setup: isWorkspace || hasPackages ? [installCommand(dir, manifest)] : [],
    checks: [...(needsBuild && !testsBuild ? commandFor({ names: ["build"] }) : []), ...checks],
  };
}

/** Tests for Node's or Bun's own runner need no script, nor even a manifest. */
export async function bareTestCommands(folder: Folder): Promise<Commands> {
  const tests = folder.files.filter((name) => /(\.test\.[cm]?[jt]s|^test\/.*\.[cm]?js|^test\.[cm]?js)$/.test(name));
  const text = await textOf(folder, ...tests.slice(0, 20));
  if (/["']node:test["']/.test(text)) return { setup: [], checks: ["node --test"] };
  return /["']bun:test["']/.test(text) ? { setup: [], checks: ["bun test"] } : NO_COMMANDS;
}

async function checksMembers(folder: Folder): Promise<boolean> {
  const manifest = await readManifest(folder.dir);
  if (!manifest || !hasMembers(folder, manifest)) return false;
  return !scriptIn(manifest, ["test"]) || RUNS_MEMBERS.test(expandScript(manifest.scripts, "test") ?? "");
}

async function reinstall(folder: Folder): Promise<string[] | undefined> {
  const manifest = await readManifest(folder.dir);
  const lockfile = Object.keys(LOCKFILES).find((name) => folder.files.includes(name));
  if (!manifest || !(lockfile || hasMembers(folder, manifest))) return undefined;
  // The other managers refuse a lockfile that disagrees as they install.
  const isNpm = lockfile && packageManagerOf(folder.dir, manifest) === "npm";
  return [
    ...(isNpm ? ["npm ci --dry-run --ignore-scripts --prefer-offline"] : []),
    installCommand(folder.dir, manifest),
  ];
}

export const node: Ecosystem = {
  name: "node",
  manifests: /^package\.json$/,
  sources: /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
  detect,
  checksMembers,
  dependenciesIn(name, text): unknown {
    if (name !== "package.json") return Object.hasOwn(LOCKFILES, name) ? text : undefined;
    const { dependencies, devDependencies, optionalDependencies, peerDependencies, overrides, resolutions } =
      parseManifest(text);
    return [dependencies, devDependencies, optionalDependencies, peerDependencies, overrides, resolutions];
  },
  reinstall,
};
