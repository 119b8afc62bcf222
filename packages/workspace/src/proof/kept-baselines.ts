// Baselines that outlive a run: one file for each tree, list of checks and environment.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import type { Baseline } from "./types.js";

/** No stamp sees all that tests depend on, such as the date. */
const LIFE_MS = 24 * 60 * 60 * 1000;
const INSTALL_FOLDERS = ["node_modules", "node_modules/.bin", ".venv", ".venv/bin", "venv", "vendor"];
const CHANGES_BY_ITSELF = /^(_|PWD|OLDPWD|SHLVL|COLUMNS|LINES)$|^(TERM|TMUX|SSH|XDG_SESSION|WINDOW|npm_|VSCODE)/;

const timeOf = async (file: string): Promise<number> => (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;

/** Changes when a variable does, or when something is installed on PATH or in the checkout. */
export async function environmentStamp(source: string, env: NodeJS.ProcessEnv, settings: unknown): Promise<string> {
  const folders = [
    ...(env.PATH ?? "").split(path.delimiter),
    ...INSTALL_FOLDERS.map((name) => path.join(source, name)),
  ];
  const variables = Object.entries(env).filter(([name]) => !CHANGES_BY_ITSELF.test(name));
  return digest([process.version, settings, variables.sort(), await Promise.all(folders.map(timeOf))]);
}

export const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);

/** What was stored only to save time: if it cannot be read, the work is done again. */
export async function readStored<T>(file: string): Promise<T | undefined> {
  try {
    const stored = JSON.parse((await readTextIfPresent(file)) ?? "{}");
    return stored.version === 1 ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** It need not outlast a power cut, so nothing waits for the disk. */
export async function store(file: string, value: unknown): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(draft, JSON.stringify({ version: 1, value }));
  await rename(draft, file);
}

export async function readKept(file: string): Promise<Baseline | undefined> {
  const baseline = await readStored<Baseline>(file);
  if (!baseline || Date.now() - baseline.startedAt > LIFE_MS) return undefined;
  return { ...baseline, isKept: true, startedAt: Date.now() };
}

/** A failure that blames the machine may be gone next time. Only a missing program is sure to change the stamp. */
export async function keep(file: string, baseline: Baseline): Promise<void> {
  if (baseline.results.some(({ unusable, needs }) => (unusable || needs) && needs !== "program")) return;
  const folder = path.dirname(file);
  await store(file, baseline);
  for (const name of await readdir(folder)) {
    const other = path.join(folder, name);
    if (Date.now() - (await timeOf(other)) > LIFE_MS) await rm(other, { force: true });
  }
}
