import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { ArtifactStore } from "@devflow/core/artifacts";
import { conversationsDir } from "../state/conversation.js";
import type { RawOutput } from "./raw-output.js";

const DAY_MS = 24 * 60 * 60_000;
const KEEP_MS = 7 * DAY_MS;

interface SavedOutput {
  /** How the reader gets the whole output back. */
  address: string;
  save(raw: RawOutput): Promise<void>;
}

const ageOf = (file: string): number => Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);

function removeOld(dir: string, ours: RegExp): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(dir).filter((entry) => ours.test(entry))) {
    if (ageOf(path.join(dir, name)) > KEEP_MS) rmSync(path.join(dir, name), { force: true });
  }
}

function tidyDaily(stateDir: string): void {
  const stamp = path.join(stateDir, "tidied");
  if (ageOf(stamp) < DAY_MS) return;
  removeOld(stateDir, /^out-[\da-f]+\.txt$/);
  removeOld(conversationsDir(stateDir), /\.jsonl$/);
  writeFileSync(stamp, "");
}

/** A place for one raw output: an artifact where the reader has a `recall` tool, or else a file kept for a week. */
export function planSavedOutput(stateDir: string, artifacts?: ArtifactStore): SavedOutput {
  const name = `out-${randomBytes(5).toString("hex")}.txt`;
  const file = artifacts?.pathOf(name) ?? path.resolve(stateDir, name);
  return {
    address: artifacts ? `recall ${name}` : file,
    async save(raw): Promise<void> {
      if (artifacts) mkdirSync(artifacts.dir, { recursive: true });
      else tidyDaily(stateDir);
      await raw.saveAs(file);
    },
  };
}
