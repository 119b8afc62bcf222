import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf } from "./ecosystem.js";
import {
  expandScript,
  installCommand,
  type Manifest,
  packageManagerOf,
  parseManifest,
  readManifest,
} from "./node-project.js";

/** For each kind of check, the script names to try, in the order in which the checks run. */
const SCRIPT_NAMES = [
  ["typecheck", "type-check", "check-types", "check:types", "check:type", "types:check", "test:types", "tsc"],
  ["lint", "check:lint"],
  ["test", "test:ci", "test:unit"],
];
const UNUSABLE_SCRIPT = /no test specified|--watch(All)?(?![=\w])|^\s*$/;

const scriptIn = ({ scripts }: Manifest, names: string[]): string | undefined =>
  names.find((name) => !UNUSABLE_SCRIPT.test(scripts[name] ?? ""));

async function detect(folder: Folder): Promise<Commands> {
  const { dir, files } = folder;
  const manifest = await readManifest(dir);
  if (!manifest) return NO_COMMANDS;
  const manager = packageManagerOf(dir, manifest);
  const isWorkspace = Boolean(manifest.workspaces) || files.includes("pnpm-workspace.yaml");
  const memberFiles = isWorkspace ? files.filter((name) => name.endsWith("/package.json")) : [];
  const members = await Promise.all(memberFiles.map(async (name) => parseManifest(await textOf(folder, name))));

  const inMembers = (name: string): string =>
    ({
      npm: `npm run ${name} --workspaces --if-present`,
      pnpm: `pnpm --recursive --no-bail --if-present run ${name}`,
      yarn: files.includes(".yarnrc.yml") ? `yarn workspaces foreach -At run ${name}` : `yarn workspaces run ${name}`,
      bun: `bun run --filter '*' ${name}`,
    })[manager];
  const commandFor = (names: string[]): string[] => {
    const own = scriptIn(manifest, names);
    if (own) return [own === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${own}`];
    const shared = names.find((name) => members.some((member) => scriptIn(member, [name])));
    return shared ? [inMembers(shared)] : [];
  };

  const checks = SCRIPT_NAMES.flatMap(commandFor);
  // Packages and their tests import each other's build output. An application's build is slow and seldom needed.
  const needsBuild = isWorkspace || manifest.main || manifest.exports || manifest.bin || checks.length === 0;
  const [build, test] = ["build", "test"].map((name) => expandScript(manifest.scripts, name));
  const testsBuild = build && test?.includes(build);
  const { dependencies, devDependencies, optionalDependencies } = manifest;
  const hasPackages = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length > 0;
  return {
    setup: isWorkspace || hasPackages ? [installCommand(dir, manifest)] : [],
    checks: [...(needsBuild && !testsBuild ? commandFor(["build"]) : []), ...checks],
  };
}

/** Tests for Node's or Bun's own runner need no script, nor even a manifest. */
export async function bareTestCommands(folder: Folder): Promise<Commands> {
  const tests = folder.files.filter((name) => /(\.test\.[cm]?[jt]s|^test\/.*\.[cm]?js|^test\.[cm]?js)$/.test(name));
  const text = await textOf(folder, ...tests.slice(0, 20));
  if (/["']node:test["']/.test(text)) return { setup: [], checks: ["node --test"] };
  return /["']bun:test["']/.test(text) ? { setup: [], checks: ["bun test"] } : NO_COMMANDS;
}

export const node: Ecosystem = { name: "node", manifests: /^package\.json$/, detect };
