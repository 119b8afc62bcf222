import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import type { EventContext } from "./types.js";

const KEEP_MS = 14 * 24 * 60 * 60_000;
/** A script may start one session after another under the same id. */
const SAME_EVENT_MS = 5000;

/** The format's version is part of the path, so that two releases can run side by side. */
export function statePath(...parts: string[]): string {
  return devflowHome("hooks", "v1", ...parts);
}

/** A file that belongs to one agent's conversation. */
export function conversationFile({ session, agent = "" }: EventContext, name: string): string {
  return statePath(`${`${session}-${agent}`.replaceAll(/[^\w-]/g, "_").slice(0, 120)}.${name}`);
}

export function writeState(file: string, text: string, flag: "w" | "wx" = "w"): void {
  mkdirSync(statePath(), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { flag });
}

/** A short, safe name for any value. */
export function digest(value: unknown): string {
  // Loaded here, as most hook calls never need it.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256")
    .update(JSON.stringify(value) ?? "")
    .digest("hex")
    .slice(0, 24);
}

export function ageMs(file: string): number {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

/** An install for the user and one in the project each run a hook for one event. Says yes to the first, and in doubt. */
export function isFirstToClaim(file: string): boolean {
  try {
    if (existsSync(file) && ageMs(file) > SAME_EVENT_MS) rmSync(file);
    writeState(file, "", "wx");
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EEXIST" || !existsSync(file);
  }
}

export function removeOldState(): void {
  if (!existsSync(statePath())) return;
  for (const name of readdirSync(statePath())) {
    const file = path.join(statePath(), name);
    if (ageMs(file) > KEEP_MS) rmSync(file, { force: true, recursive: true });
  }
}
