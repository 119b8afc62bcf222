// Whether the packages installed in the user's checkout are those that the clone's lockfile asks for.
import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { LOCKFILES } from "../ecosystems/node-project.js";

const INSTALL_RECORDS = [".modules.yaml", ".package-lock.json", ".yarn-integrity", ".yarn-state.yml", ".bin", "."];
const INSTALL_SLACK_MS = 5000;

type LockedPackages = Record<string, { version?: string; optional?: boolean }>;

const modified = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

function npmHasAll(locked: string, installed: string): boolean {
  const [wanted, present]: LockedPackages[] = [locked, installed].map((text) => JSON.parse(text).packages);
  if (!wanted || !present) return false;
  return Object.entries(wanted).every(([name, { version, optional }]) =>
    present[name] ? present[name].version === version : name === "" || optional,
  );
}

/** npm and pnpm keep a record of what they installed. Unlike file dates, it survives a copy or a switch of branch. */
const RECORDS: Record<string, { file: string; matches(locked: string, installed: string): boolean }> = {
  "package-lock.json": { file: ".package-lock.json", matches: npmHasAll },
  "pnpm-lock.yaml": { file: ".pnpm/lock.yaml", matches: (locked, installed) => locked === installed },
};

async function isOnRecord(lockfile: string, installedIn: string): Promise<boolean> {
  const record = RECORDS[path.basename(lockfile)];
  if (!record) return false;
  try {
    return record.matches(
      await readFile(lockfile, "utf8"),
      await readFile(path.join(installedIn, record.file), "utf8"),
    );
  } catch {
    return false;
  }
}

/** `name` is a folder of packages, relative to both `source` and `dir`. */
export async function isCurrent(source: string, dir: string, name: string): Promise<boolean> {
  const isNode = path.basename(name) === "node_modules";
  const records = isNode ? INSTALL_RECORDS : ["pyvenv.cfg", "bin", "Scripts"];
  const installed = Math.max(...records.map((record) => modified(path.join(source, name, record)) ?? 0));
  for (const lockName of isNode ? Object.keys(LOCKFILES) : ["uv.lock", "poetry.lock"]) {
    const [theirs, ours] = [source, dir].map((root) => path.join(root, name, "..", lockName)) as [string, string];
    if (!existsSync(ours) || (await isOnRecord(ours, path.join(source, name)))) continue;
    if ((modified(theirs) ?? Number.POSITIVE_INFINITY) > installed + INSTALL_SLACK_MS) return false;
    if (!(await readFile(theirs)).equals(await readFile(ours))) return false;
  }
  return true;
}
