// Runs the tests on altered copies of the change, to learn what they depend on.
import { lstat, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { type CheckResult, runCheck } from "../checks/run-check.js";
import { kindOfStep, laterSteps, type StepKind, stepsOf, worksWithoutNpm } from "../checks/steps.js";
import { swapperFor } from "../git/stand-in.js";
import type { Snapshot } from "../git/tree.js";
import type { TestResult } from "../runners/report.js";
import { resultsFor, standInsOf } from "./baseline.js";
import { compare, type Failure } from "./compare.js";
import { filesOf, loadErrorsOf, testsOf } from "./reports.js";
import type { CheckContext, TimedRun } from "./types.js";

export interface Alteration {
  /** Files to put back as they were before the change. */
  undo?: string[];
  write?: Record<string, string>;
}

export interface Choice {
  /** Test files. Without them, all tests run. */
  only?: string[];
  /** Single tests, by name. */
  names?: string[];
}

interface TrialOptions extends Choice {
  /** Tests that no report shows count too, as they do for what is executed. */
  withUnreported?: boolean;
  /** Ends the trial early, with no results. */
  enough?: AbortSignal;
  withTypes?: boolean;
  timeoutMs?: number;
}

export interface Trial {
  results: CheckResult[];
  /** What fails here and not on the change itself. */
  fresh: Failure[];
  timedOut: boolean;
}

interface Step {
  command: string;
  kind: StepKind;
}

/** An altered tree may loop for ever. */
const SLOWEST_FACTOR = 5;
const LEAST_TIMEOUT_MS = 20_000;
/** What starting a trial costs, beside its runner. */
const START_MS = 100;

export class Trials {
  #hasBuilt = false;

  private constructor(
    readonly context: CheckContext,
    readonly base: Snapshot,
    /** The checks on the change itself. */
    readonly run: TimedRun,
    private readonly steps: Map<string, Step[]>,
    private readonly testsBuildOutput: boolean,
    /** Checks whose script can be started directly. */
    private readonly withoutNpm: string[],
  ) {}

  static async open(context: CheckContext, base: Snapshot, run: TimedRun): Promise<Trials> {
    const steps = new Map<string, Step[]>();
    for (const { command } of run.results.filter(({ stepOf, unusable }) => !stepOf && !unusable)) {
      const parts = await stepsOf(context.dir, command);
      steps.set(
        command,
        parts.map((part) => ({ command: part.command, kind: kindOfStep(part.text) })),
      );
    }
    const reports = run.results.flatMap(({ report }) => report ?? []);
    const tracked = new Set(context.work.files);
    const isBuilt = (file: string): boolean => !tracked.has(file) || /(^|\/)(dist|build)\//.test(file);
    const usesSources = reports.length > 0 && reports.every(({ loaded }) => loaded && !loaded.some(isBuilt));
    const withoutNpm: string[] = [];
    for (const [check, [first]] of steps)
      if (first?.kind === "tests" && (await worksWithoutNpm(context.dir, run.tree, check))) withoutNpm.push(check);
    return new Trials(context, base, run, steps, !usesSources, withoutNpm);
  }

  get hasTests(): boolean {
    return [...this.steps.values()].flat().some(({ kind }) => kind === "tests");
  }

  /** Some command runs tests and gives no report of them. */
  get hasUnreportedTests(): boolean {
    return [...this.steps].some(
      ([check, steps]) =>
        steps.some(({ kind }) => kind === "tests") && !resultsFor(check, this.run.results).some(({ report }) => report),
    );
  }

  /** `files` as a choice of test files. Undefined, for all tests, if one is a helper, a fixture or compiled first. */
  choose(files: string[], results = this.run.results): string[] | undefined {
    const known = new Set(filesOf(testsOf(results).values()));
    const isAll = files.length === known.size && !this.hasUnreportedTests;
    return files.length > 0 && files.every((file) => known.has(file)) && !isAll ? files : undefined;
  }

  /** The names of `tests`, if leaving out the others in `only` saves more than a second start of the runner costs. */
  namesIfQuicker(tests: TestResult[], only?: string[]): string[] | undefined {
    const results = this.run.results.filter(({ report }) => report);
    const all = [...testsOf(results).values()];
    const timeOf = (timed: { ms?: number }[]): number => timed.reduce((sum, { ms = 0 }) => sum + ms, 0);
    // Go runs whole packages.
    const unitOf = (file = ""): string => (file.endsWith(".go") ? path.posix.dirname(file) : file);
    const units = only && new Set(only.map(unitOf));
    const others = timeOf(all.filter(({ file }) => !units || units.has(unitOf(file)))) - timeOf(tests);
    const cost = START_MS + Math.max(0, timeOf(results) - timeOf(all)) + timeOf(tests);
    return tests.length > 0 && others > cost ? tests.map(({ name }) => name) : undefined;
  }

  /** A linter would object to the alteration itself, so only what the tests need is run. */
  #commandsFor(check: string, { only, withTypes }: TrialOptions): string[] {
    const steps = this.steps.get(check) ?? [];
    const files = filesOf(testsOf(resultsFor(check, this.run.results)).values());
    const all = filesOf(testsOf(this.run.results).values());
    const hasChosen = !only || only.some((file) => files.includes(file) || (files.length > 0 && !all.includes(file)));
    const standIns = standInsOf(resultsFor(check, this.run.results));
    if (standIns.length > 0) return hasChosen ? standIns : [];
    const wanted = { lint: false, types: withTypes, build: withTypes || this.testsBuildOutput, tests: hasChosen };
    const kept = steps.filter(({ kind }) => wanted[kind]);
    this.#hasBuilt ||= kept.some(({ kind }) => kind === "build");
    const isWhole = kept.length === steps.length && !this.withoutNpm.includes(check);
    return isWhole ? [check] : kept.map(({ command }) => command);
  }

  /** A build that fails leaves no report either. */
  #builds(check: string): boolean {
    return this.steps.get(check)?.some(({ kind }) => kind === "build" || kind === "types") ?? false;
  }

  async #alter({ undo = [], write = {} }: Alteration): Promise<void> {
    const { dir, work } = this.context;
    const swapper = swapperFor(dir);
    await work.restorePaths(this.base, undo);
    for (const [file, text] of Object.entries(write)) {
      const target = path.join(dir, file);
      const old = await lstat(target).catch(() => undefined);
      if (!old?.isFile()) continue;
      if (swapper) await swapper.write(file, text);
      else await rm(target).then(() => writeFile(target, text, { mode: old.mode, flag: "wx" }));
    }
  }

  async try(alteration: Alteration, options: TrialOptions = {}): Promise<Trial> {
    const { context, run } = this;
    const { only, names, enough, timeoutMs = Math.max(LEAST_TIMEOUT_MS, run.ms * SLOWEST_FACTOR) } = options;
    const trial: Trial = { results: [], fresh: [], timedOut: false };
    const signal = AbortSignal.any([context.signal ?? [], enough ?? []].flat());
    const files = [...new Set([...context.work.files, ...(alteration.undo ?? [])])];
    try {
      await this.#alter(alteration);
      for (const check of this.steps.keys()) {
        const before = resultsFor(check, run.results);
        const commands = this.#commandsFor(check, options);
        for (const command of commands) {
          const { result, timedOut } = await runCheck(command, context.shell, {
            ...context,
            files,
            only,
            names,
            signal,
            timeoutMs,
            isTrial: true,
            skipsVet: loadErrorsOf(before).length === 0,
            reportedOnly: !options.withUnreported && testsOf(before).size > 0,
            testsOnly: !options.withTypes,
          });
          // A runner that refuses to be narrowed has said nothing about the alteration.
          const isRefused = !result.report && result.exitCode !== 0 && !timedOut && testsOf(before).size > 0;
          if (isRefused && (only || names) && !this.#builds(check)) {
            await context.work.restore(run.tree);
            return await this.try(alteration, { ...options, only: undefined, names: undefined });
          }
          trial.results.push(result);
          const changed = filesOf([...testsOf([result]).values(), ...(result.report?.loadErrors ?? [])]);
          // Fewer or altered tests may miss a coverage threshold, which is no failing test.
          const { fresh } = compare(result, before, changed);
          const isAboutTests = !result.report?.tests.length || options.withTypes || timedOut;
          trial.fresh.push(...fresh.filter(({ file, message }) => isAboutTests || file || message));
          trial.timedOut ||= timedOut;
          const stopsEarly = command === check && result.exitCode !== 0 && before.length > 1;
          if (stopsEarly) commands.push(...(await laterSteps(context.dir, check, result.report)));
        }
      }
      return trial;
    } catch (error) {
      if (!enough?.aborted || context.signal?.aborted) throw error;
      return { results: [], fresh: [], timedOut: false };
    } finally {
      await context.work.restore(run.tree);
    }
  }

  /** Git ignores build output, so what a trial built must be built again from the real tree. */
  async close(): Promise<void> {
    if (!this.#hasBuilt) return;
    const { context } = this;
    for (const { command, kind } of [...this.steps.values()].flat())
      if (kind === "build") await runCheck(command, context.shell, context);
    await context.work.restore(this.run.tree);
  }
}
