import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { affectedTests, readSyntax } from "@devflow/code-map";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import type { Tool } from "@devflow/core/tool";
import {
  changedPaths,
  describeBaseline,
  detectCommands,
  environmentStamp,
  firstBaseline,
  Gate,
  git,
  onDeliveredTree,
  prepareClone,
  putBackSetAside,
  restore,
  type Shell,
  snapshot,
  stepRunner,
  type Verdict,
  type Work,
} from "@devflow/workspace";
import { type RunFolders, treeBeforeChecks } from "../state/folders.js";
import { baseCommit, lastCommit } from "../state/history.js";
import { commandWatch } from "../state/progress.js";
import type { Facts, Job } from "../state/types.js";
import type { Run } from "./stage.js";

const AFFECTED_TOKENS = 100_000;
const QUESTION =
  /^\s*(what|where|why|how|which|who|when|is|are|does|do|explain|describe|summari[sz]e|tell me)\b(?! not)/i;

type Prepared = Pick<Facts, "commands" | "setUp">;

/** Files in a run's work folder, whose presence says something to the next process. */
const noteFile = ({ work }: RunFolders, name: string): string => path.join(work, "checks", name);

/**
 * The engine's own runs of the project's checks in one stage. The baseline is taken in the clone while the model
 * reads, so whatever would write to the clone waits for it.
 */
export class Checker {
  /** The last verdict on all checks. */
  latest: Verdict | undefined;
  /** The last result that the model was given. */
  lastText: string | undefined;
  #gate: Promise<Gate> | undefined;
  #baseline: Promise<void> | undefined;
  readonly #broken = new AbortController();
  readonly #cancelled = new AbortController();

  constructor(
    private readonly run: Run,
    private readonly job: Job,
    private readonly given: Prepared | undefined = job.state.history[0]?.facts,
    private readonly base: string = baseCommit(job.state),
  ) {}

  /** Aborts, with the cause as its reason, once the checks prove unable to run. */
  get brokenSignal(): AbortSignal {
    return this.#broken.signal;
  }

  async #prepared(): Promise<Prepared> {
    const again = await readTextIfPresent(noteFile(this.run.folders, "set-up-again"));
    return again ? JSON.parse(again) : (this.given ?? {});
  }

  async #context(): Promise<Parameters<typeof prepareClone>[0] & { shell: Shell }> {
    const { dir, artifacts, folders, plugins, shells, report } = this.run;
    const { commands } = await this.#prepared();
    if (!commands) throw new Error("This run has no checks: its workflow must begin with the prepare stage.");
    return {
      dir,
      artifacts,
      commands,
      ...commandWatch(report),
      source: folders.root,
      ecosystems: plugins.ecosystems,
      shell: await shells.open(),
    };
  }

  async #openGate(): Promise<Gate> {
    const { code, config, folders, options, shells } = this.run;
    const settings = [
      folders.root,
      options.sandbox,
      config.sandbox,
      config.commandTimeout,
      this.job.state.input.inPlace,
    ];
    return new Gate({
      ...(await this.#context()),
      config,
      base: this.base,
      requirement: this.job.state.input.requirement,
      stateDir: noteFile(folders, ""),
      kept: { dir: devflowHome("baselines"), environment: await environmentStamp(folders.root, process.env, settings) },
      onVerdict: (status) => this.run.report({ type: "checks", status }),
      fold: shells.router().fold,
      code: {
        readSyntax,
        affectedTests: (files) => affectedTests(code.map, files, AFFECTED_TOKENS),
        linesOf: (file) => code.map.snapshot().source(file)?.lines,
      },
    });
  }

  #open(): Promise<Gate> {
    this.#gate ??= this.#openGate();
    return this.#gate;
  }

  /** Checks alter the tree for a while. If the process is killed meanwhile, the next one puts it back. */
  #guarded<T>(work: () => Promise<T>): Promise<T> {
    const { dir, folders, sharing } = this.run;
    const guarded = async (): Promise<T> => {
      await writeAtomic(treeBeforeChecks(folders), await snapshot(dir));
      try {
        return await work();
      } finally {
        await rm(treeBeforeChecks(folders), { force: true });
      }
    };
    return sharing?.acting(guarded) ?? guarded();
  }

  /** The user may have installed something, or named other commands, since the checks proved broken. */
  async #setUpAgain(signal: AbortSignal): Promise<string | undefined> {
    const { dir, config, folders, plugins } = this.run;
    if (!this.job.state.input.inPlace) await git(dir, ["clean", "-ffdxq"]);
    const commands = await detectCommands(dir, config, plugins.ecosystems);
    const setUp = await prepareClone({ ...(await this.#context()), commands, signal });
    if (!setUp.ok) return setUp.message;
    await writeAtomic(noteFile(folders, "set-up-again"), JSON.stringify({ commands, setUp }));
    this.#gate = undefined;
    return undefined;
  }

  /** Takes the baseline if the clone is as set-up left it. Otherwise the first check will. Returns why it cannot work. */
  async takeBaseline(): Promise<string | undefined> {
    const { dir, folders } = this.run;
    const signal = AbortSignal.any([this.job.signal, this.#cancelled.signal]);
    if (!this.given?.setUp || (await (await this.#open()).knownBaseline())) return undefined;
    const isUntouched =
      !existsSync(noteFile(folders, "touched")) &&
      (await changedPaths(dir, this.base, await snapshot(dir))).length === 0;
    if (!isUntouched) return undefined;
    return this.#guarded(async () => {
      const fault = existsSync(noteFile(folders, "broken")) ? await this.#setUpAgain(signal) : undefined;
      const { setUp = { skipped: [] } } = await this.#prepared();
      return fault ?? firstBaseline(await this.#open(), setUp, { ...(await this.#context()), signal });
    });
  }

  #start(): Promise<void> {
    this.#baseline ??= this.takeBaseline()
      .then(async (problem) => {
        if (!problem) return;
        await writeAtomic(noteFile(this.run.folders, "broken"), problem);
        throw new Error(problem);
      })
      .catch((error: unknown) => {
        if (!this.#cancelled.signal.aborted) this.#broken.abort(error);
      });
    return this.#baseline;
  }

  /** Starts the baseline beside the model's first request. A question needs none, unless the model edits after all. */
  startBaseline(): void {
    if (!QUESTION.test(this.job.state.input.requirement)) void this.#start();
  }

  /** Waits until the clone is free. Throws if the checks proved broken. */
  async waitForBaseline(): Promise<void> {
    await this.#baseline;
    this.#broken.signal.throwIfAborted();
  }

  /** Stops a baseline that nothing will need. */
  async cancelBaseline(): Promise<void> {
    this.#cancelled.abort();
    await this.#baseline;
  }

  /** To be awaited before any tool that may write to the clone. */
  async beforeWriting(effect: Tool["effect"]): Promise<void> {
    if (effect !== "command") void this.#start();
    await this.waitForBaseline();
    await writeAtomic(noteFile(this.run.folders, "touched"), "");
    if (effect === "command") (await this.#gate)?.forgetFailures();
  }

  /** For a briefing, so it never waits for the baseline. */
  async describe(): Promise<string> {
    const { commands } = await this.#prepared();
    if (!commands?.checks.length) return "The project has no checks that the engine can run.";
    const baseline = await (await this.#open()).knownBaseline();
    return baseline ? describeBaseline(baseline.results) : `Checks: ${commands.checks.join("; ")}`;
  }

  /** What decides which files the branch will hold. */
  async work(): Promise<Work> {
    const { state } = this.job;
    const known = this.given?.commands && (await (await this.#open()).knownBaseline());
    return {
      since: lastCommit(state),
      requirement: state.input.requirement,
      baseline: known ?? state.history[0]?.facts?.baseline,
    };
  }

  /** Checks see only what the branch will hold. */
  async #onDelivered<T extends { text: string }>(check: (gate: Gate, doubts: string[]) => Promise<T>): Promise<T> {
    const { dir, source, shell, artifacts } = await this.#context();
    const runStep = stepRunner(shell.spawn, { dir, artifacts, signal: this.job.signal });
    return onDeliveredTree(dir, { ...(await this.work()), runStep, source }, async ({ doubts, problems }) => {
      const result = await this.#guarded(async () => check(await this.#open(), doubts));
      return { ...result, text: [result.text, ...problems].join("\n") };
    });
  }

  /** The affected tests, for a model that is still at work. */
  async check(): Promise<{ passed: boolean; text: string }> {
    const result = await this.#onDelivered((gate, doubts) => gate.checkAffected({ signal: this.job.signal, doubts }));
    this.lastText = result.text;
    return result;
  }

  /** All checks, and how much they prove. The verdict has every test's result; `latest` is small enough to store. */
  async prove(): Promise<Verdict> {
    await this.waitForBaseline();
    const verdict =
      (await (await this.#open()).knownProof()) ??
      (await this.#onDelivered((gate, doubts) => gate.prove({ signal: this.job.signal, doubts })));
    const results = verdict.run.results.map(({ report: _, ...result }) => ({ ...result, traces: [] }));
    this.latest = { ...verdict, run: { ...verdict.run, results } };
    this.lastText = verdict.text;
    return verdict;
  }

  /** True the first time in a run that it is called with this topic. */
  async isFirstTime(topic: string): Promise<boolean> {
    const file = noteFile(this.run.folders, `asked-${topic}`);
    if (existsSync(file)) return false;
    await writeAtomic(file, "");
    return true;
  }
}

/** If a process was killed while the checks ran, puts back what they had altered, so that it is not taken for work. */
export async function undoKilledChecks(folders: RunFolders): Promise<void> {
  const tree = await readTextIfPresent(treeBeforeChecks(folders));
  if (tree) await restore(folders.clone, tree);
  await rm(treeBeforeChecks(folders), { force: true });
  putBackSetAside(folders.clone);
}
