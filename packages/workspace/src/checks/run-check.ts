import { mkdtemp, readFile, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { ArtifactStore } from "@devflow/core/artifacts";
import type { Spawn, SpawnResult } from "@devflow/rtk-router/spawn";
import type { Ecosystem } from "../ecosystems/ecosystem.js";
import { gitPaths } from "../git/git.js";
import { askForReports, type ReportRequest } from "../runners/ask.js";
import { collectReport } from "../runners/collect.js";
import type { Need, TestReport } from "../runners/report.js";
import type { Shell } from "../sandbox/shell.js";
import { blameOf } from "./broken.js";
import { plainLines, type Reading, readFailures } from "./failures.js";
import type { Rewrites } from "./rewrites.js";

export interface CheckResult extends Reading {
  command: string;
  exitCode: number;
  /** The whole output. */
  artifact: string;
  /** How long it ran, in milliseconds. */
  ms?: number;
  /** Absent if no runner gave one. What is read from the console can then fail a change, but never prove one. */
  report?: TestReport;
  /** It failed, and its output blames this and not the code. */
  needs?: Need;
  /** For a later step of a failing `a && b`, run alone: the check that never reached it. */
  stepOf?: string;
  /** It is the language's own runner, and `stepOf` is a task that failed before any test ran. */
  standsIn?: boolean;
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
  /** Shorter than the shell's own limit. */
  timeoutMs?: number;
  /** Those that plugins add. */
  ecosystems?: readonly Ecosystem[];
}

/** For progress. Trial runs, which only probe a change, are not told. */
export interface CommandWatch {
  onCommand?(command: string): void;
  /** The output is redacted. */
  onResult?(result: { command: string; exitCode: number; timedOut: boolean; output: string }): void;
}

export interface CheckContext extends CommandContext, Partial<Omit<ReportRequest, "root">> {}

export interface Finished {
  result: CheckResult;
  timedOut: boolean;
  output: string;
  lines: string[];
}

const TIMED_OUT = "timed out";
/** A runner that chokes on a reporter, or on a flag for one. It then runs again without them. */
const OUR_TRACES = /devflow[-_](report|pytest)|(unknown|unrecognized|unexpected) (option|argument|CLI parameter)/i;

type Ran = SpawnResult & { printed: string; ms: number };

/** Throws if the signal aborts, so that a cut-off run is never judged. */
async function run(script: string, spawn: Spawn, { dir, signal, timeoutMs }: CommandContext): Promise<Ran> {
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-check-"));
  try {
    const outputFile = path.join(folder, "output");
    const start = Date.now();
    const ended = await spawn(script, { cwd: dir, outputFile, signal, timeoutMs });
    signal?.throwIfAborted();
    return { ...ended, ms: Date.now() - start, printed: await readFile(outputFile, "utf8") };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function stored(command: string, ran: Ran, { dir, artifacts, isTrial }: CheckContext): Promise<Finished> {
  const { exitCode, timedOut, printed, ms } = ran;
  const name = isTrial ? "" : (await artifacts.add("check", printed)).name;
  const output = isTrial ? artifacts.redact(printed) : await artifacts.read(name);
  const lines = exitCode === 0 ? [] : plainLines(output, dir);
  const reading = readFailures(lines);
  if (timedOut) reading.failures.push(TIMED_OUT);
  return { result: { command, exitCode, ...reading, artifact: name, ms }, timedOut, output, lines };
}

export async function watched(command: string, watch: CommandWatch, start: () => Promise<Finished>): Promise<Finished> {
  watch.onCommand?.(command);
  const finished = await start();
  const { result, timedOut, output } = finished;
  watch.onResult?.({ command, exitCode: result.exitCode, timedOut, output });
  return finished;
}

/** Runs one command and stores its output. */
export async function runCommand(command: string, spawn: Spawn, context: CommandContext): Promise<Finished> {
  return stored(command, await run(command, spawn, context), context);
}

/** Runs one check, once, and reads what its test runners report. The exit code is the command's own. */
export async function runCheck(
  command: string,
  shell: Pick<Shell, "spawn" | "sharedDir">,
  context: CheckContext,
): Promise<Finished> {
  const { dir, artifacts, only, names, testsOnly, skipsVet, reportedOnly, isTrial, ecosystems = [] } = context;
  const [root, files, folder] = await Promise.all([
    realpath(dir),
    context.files ?? gitPaths(dir, ["ls-files", "--cached", "--others", "--exclude-standard"]),
    mkdtemp(path.join(shell.sharedDir, "devflow-report-")),
  ]);
  try {
    const request = { root, files, only, names, testsOnly, skipsVet, reportedOnly, isTrial };
    const ran = await run(askForReports(command, folder, request), shell.spawn, context);
    const { exitCode } = ran;
    // Runners say where they wrote their reports.
    const lines = ran.printed.split("\n").filter((line) => !line.includes(`${path.basename(folder)}/out/`));
    const output = lines.join("\n");
    const read = await Promise.all(ecosystems.map((ecosystem) => ecosystem.readTests?.({ command, output }) ?? []));
    const more = read.flat().map((test) => ({ test }));
    const { redact } = artifacts;
    const report = await collectReport({
      root,
      files,
      folder: path.join(folder, "out"),
      exitCode,
      output,
      more,
      redact,
    });
    const isOurFault = exitCode !== 0 && !report && !ran.timedOut && OUR_TRACES.test(output);
    const finished = isOurFault
      ? await runCommand(command, shell.spawn, context)
      : await stored(command, { ...ran, printed: output }, context);
    const { result } = finished;
    const hasPassingTests = report?.tests.some(({ status }) => status === "passed");
    const blame = result.exitCode === 0 || hasPassingTests ? undefined : blameOf(finished.lines, result.exitCode, dir);
    const named = read.flat().flatMap(({ name, status }) => (status === "failed" ? redact(name) : []));
    const failures = [...result.failures, ...named];
    return { ...finished, result: { ...result, failures, report, needs: blame?.need } };
  } finally {
    await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Runs commands of which only success matters. */
export function stepRunner(spawn: Spawn, context: CommandContext): (command: string) => Promise<boolean> {
  return async (command) => (await runCommand(command, spawn, context)).result.exitCode === 0;
}
