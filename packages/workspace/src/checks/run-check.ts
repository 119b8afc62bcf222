import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { ArtifactStore } from "@devflow/core/artifacts";
import type { Spawn } from "@devflow/rtk-router/spawn";
import type { Ecosystem } from "../ecosystems/ecosystem.js";
import { plainLines, type Reading, readFailures } from "./failures.js";
import type { Rewrites } from "./rewrites.js";

export interface CheckResult extends Reading {
  command: string;
  exitCode: number;
  /** The whole output. */
  artifact: string;
  /** For a later step of a failing `a && b`, run alone: the check that never reached it. */
  stepOf?: string;
  /** It could not run before the change, as when a linter is not installed. */
  unusable?: boolean;
}

/** Plain JSON, stored with the run. */
export interface CheckRun extends Rewrites {
  version: 1;
  /** The git tree that was checked. */
  tree: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  results: CheckResult[];
}

export interface CommandContext {
  dir: string;
  /** Must redact: everything read from a command's output comes through it. */
  artifacts: ArtifactStore;
  signal?: AbortSignal;
  /** Those that plugins add. */
  ecosystems?: readonly Ecosystem[];
}

export interface Finished {
  result: CheckResult;
  timedOut: boolean;
  output: string;
  lines: string[];
}

const TIMED_OUT = "timed out";

/** Runs one command and stores its output. Throws if the signal aborts, so that a cut-off run is never judged. */
export async function runCommand(command: string, spawn: Spawn, context: CommandContext): Promise<Finished> {
  const { dir, artifacts, signal } = context;
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-check-"));
  try {
    const outputFile = path.join(folder, "output");
    const { exitCode, timedOut } = await spawn(command, { cwd: dir, outputFile, signal });
    signal?.throwIfAborted();
    const { name } = await artifacts.add("check", await readFile(outputFile, "utf8"));
    const output = await artifacts.read(name);
    const lines = exitCode === 0 ? [] : plainLines(output, dir);
    const reading = readFailures(lines);
    for (const ecosystem of context.ecosystems ?? []) {
      const tests = (await ecosystem.readTests?.({ command, output })) ?? [];
      reading.failures.push(...tests.filter(({ status }) => status === "failed").map(({ name }) => name));
      reading.ranTests ||= tests.length > 0;
    }
    if (timedOut) reading.failures.push(TIMED_OUT);
    return { result: { command, exitCode, ...reading, artifact: name }, timedOut, output, lines };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs commands of which only success matters. */
export function stepRunner(spawn: Spawn, context: CommandContext): (command: string) => Promise<boolean> {
  return async (command) => (await runCommand(command, spawn, context)).result.exitCode === 0;
}
