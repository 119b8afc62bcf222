import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { cp, rename, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { statePath } from "@devflow/hook-cli";
import { receiptNames } from "./receipt.js";

/**
 * Hosts run a private copy of the CLI. The original may sit in npx's cache, a checkout or a versioned folder, any of
 * which can vanish, and a project's own copy could be edited by the very agent that it checks.
 */
export interface Runtime {
  node: string;
  cli: string;
  hook: string;
  /** A marketplace that holds the plugin for Claude Code. */
  marketplace: string;
}

/** Links that outlast an upgrade, unlike the versioned folder they lead to. */
const STABLE_NODES = ["/opt/homebrew/bin/node", "/home/linuxbrew/.linuxbrew/bin/node", "/usr/local/bin/node"];

/** Without the last two, an edit could be neither atomic nor safe from a save at the same moment. */
const OUTSIDE_BUNDLE = ["@vscode/ripgrep", "@napi-rs/xattr", "fs-native-extensions"];

const runtimeDir = (...parts: string[]): string => devflowHome("runtime", ...parts);

export function runtimePaths(): Runtime {
  const stable = STABLE_NODES.find((node) => existsSync(node) && realpathSync(node) === realpathSync(process.execPath));
  return {
    node: stable ?? process.execPath,
    cli: runtimeDir("dist", "devflow.js"),
    hook: runtimeDir("dist", "devflow-hook.cjs"),
    marketplace: runtimeDir("dist", "marketplace"),
  };
}

/** The files in which the copy differs from the CLI built in `cliDir`. Entry points come last, so that they never lack a chunk. */
export function staleRuntimeFiles(cliDir: string): { from: string; to: string }[] {
  const packages = [...packageFolders(cliDir, OUTSIDE_BUNDLE)].map(
    ([name, folder]) => [folder, `node_modules/${name}`] as const,
  );
  const folders = [[cliDir, "dist"] as const, ...packages];
  const files = folders.flatMap(([source, name]) =>
    readdirSync(source, { recursive: true, encoding: "utf8" })
      .map((file) => ({ from: path.join(source, file), to: runtimeDir(name, file) }))
      .filter(
        ({ from, to }) => statSync(from).isFile() && !(existsSync(to) && readFileSync(to).equals(readFileSync(from))),
      ),
  );
  const isEntry = ({ to }: { to: string }): number => Number(path.basename(to).startsWith("devflow"));
  return files.sort((a, b) => isEntry(a) - isEntry(b));
}

/** Old chunks stay, as a running server may still load them. */
export async function installRuntime(cliDir: string): Promise<void> {
  await writeAtomic(runtimeDir("package.json"), '{"private": true, "type": "module"}\n');
  const { node, cli, marketplace } = runtimePaths();
  const installed = { command: [node, cli, "mod"], notes: statePath() };
  await writeAtomic(path.join(marketplace, "devflow", "installed.json"), JSON.stringify(installed));
  for (const { from, to } of staleRuntimeFiles(cliDir)) {
    // Renamed into place, so that a hook starting now never reads half a file.
    const next = `${to}.${process.pid}.new`;
    await cp(from, next, { dereference: true });
    await rename(next, to);
  }
}

/** The copy goes with the last project that has an install, and so do the hooks' notes. Says whether they did. */
export async function removeUnusedRuntime(): Promise<boolean> {
  if (receiptNames().length > 0) return false;
  for (const folder of [runtimeDir(), statePath()]) await rm(folder, { recursive: true, force: true });
  return true;
}

/** The packages that a program in `from` finds under these names, and all that they need, this platform's binaries too. */
function packageFolders(from: string, names: string[], found = new Map<string, string>()): Map<string, string> {
  for (const name of names.filter((each) => !found.has(each))) {
    const folders = createRequire(path.join(from, "index.js")).resolve.paths(name) ?? [];
    const manifest = folders.map((modules) => path.join(modules, name, "package.json")).find(existsSync);
    if (!manifest) continue;
    const folder = realpathSync(path.dirname(manifest));
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, "utf8"));
    packageFolders(folder, Object.keys({ ...dependencies, ...optionalDependencies }), found.set(name, folder));
  }
  return found;
}
