import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { parse } from "jsonc-parser";
import * as z from "zod";

const dependencies = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({
  scripts: z.record(z.string(), z.string().catch("")).catch({}),
  packageManager: z.string().catch(""),
  workspaces: z.unknown().optional(),
  main: z.unknown().optional(),
  exports: z.unknown().optional(),
  bin: z.unknown().optional(),
  dependencies,
  devDependencies: dependencies,
  optionalDependencies: dependencies,
  peerDependencies: dependencies,
  overrides: dependencies,
  resolutions: dependencies,
});

export type Manifest = z.infer<typeof manifestSchema>;
type PackageManager = "npm" | "pnpm" | "yarn" | "bun";

export const LOCKFILES: Record<string, PackageManager> = {
  "pnpm-lock.yaml": "pnpm",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "yarn.lock": "yarn",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};

/** Lenient on purpose: a broken manifest is for the package manager to report, when a check runs. */
export function parseManifest(text: string): Manifest {
  return manifestSchema.safeParse(parse(text)).data ?? manifestSchema.parse({});
}

export async function readManifest(dir: string): Promise<Manifest | undefined> {
  const file = path.join(dir, "package.json");
  // As for npm, a byte that is not UTF-8 in an author's name is no fault.
  return existsSync(file) ? parseManifest(new TextDecoder().decode(await readFile(file))) : undefined;
}

export function packageManagerOf(dir: string, manifest: Manifest): PackageManager {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(manifest.packageManager)?.[1] as PackageManager | undefined;
  const markers = { ...LOCKFILES, "pnpm-workspace.yaml": "pnpm" as const };
  return declared ?? Object.entries(markers).find(([name]) => existsSync(path.join(dir, name)))?.[1] ?? "npm";
}

/** Installs exactly what is locked, and writes no lockfile where there is none. */
export function installCommand(dir: string, manifest: Manifest): string {
  const manager = packageManagerOf(dir, manifest);
  const isLocked = Object.entries(LOCKFILES).some(
    ([name, owner]) => owner === manager && existsSync(path.join(dir, name)),
  );
  const isBerry = /^yarn@[2-9]/.test(manifest.packageManager) || existsSync(path.join(dir, ".yarnrc.yml"));
  if (manager === "yarn" && isBerry) return `yarn install --${isLocked ? "" : "no-"}immutable`;
  const flags = {
    npm: isLocked ? "--no-save --prefer-offline" : "--no-package-lock --prefer-offline",
    pnpm: isLocked ? "--frozen-lockfile --prefer-offline" : "--no-lockfile --prefer-offline",
    yarn: isLocked ? "--frozen-lockfile --prefer-offline" : "--no-lockfile --prefer-offline",
    bun: isLocked ? "--frozen-lockfile" : "--no-save",
  };
  return `${manager} install ${flags[manager]}`;
}

const SCRIPT_CALL =
  /(?<=^|[;&|(]\s*)(?:npm|pnpm|yarn|bun(?= run))\s+(?:run\s+)?(?:-s\s+)?([\w:.-]+)(?=\s*(?:$|[;&|)]))/g;

/** A script as one shell command: its `pre` and `post` scripts and the scripts that it calls are written out. */
export function expandScript(scripts: Manifest["scripts"], name: string, callers: string[] = []): string | undefined {
  if (!Object.hasOwn(scripts, name) || callers.includes(name)) return undefined;
  const parts = [`pre${name}`, name, `post${name}`]
    .flatMap((step) => (Object.hasOwn(scripts, step) && scripts[step]) || [])
    .map((text) =>
      text.replaceAll(SCRIPT_CALL, (call, called: string) => {
        const inner = expandScript(scripts, called, [...callers, name]);
        return inner ? `(${inner})` : call;
      }),
    );
  return parts.length === 1 ? parts[0] : parts.map((part) => `(${part})`).join(" && ");
}
