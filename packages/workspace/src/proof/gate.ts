import { realpath } from "node:fs/promises";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";
import { detectCommands } from "../ecosystems/detect.js";
import { checksOfTouched } from "../ecosystems/touched.js";
import { git } from "../git/git.js";
import { changedPaths, type Snapshot, snapshot } from "../git/tree.js";
import { installChanges } from "../setup/install-changes.js";
import { resultsFor, runBaseline } from "./baseline.js";
import { readChange } from "./change.js";
import { digest, keep, readKept, readStored, store } from "./kept-baselines.js";
import { stillFailing } from "./named-tests.js";
import { prove } from "./prove.js";
import { countsOf, filesOf, testsOf } from "./reports.js";
import { Trials } from "./trials.js";
import type { Baseline, CheckContext, Verdict } from "./types.js";
import { describeCounts, describeFailures } from "./verdict-text.js";
import { type Verified, verify } from "./verify.js";

export interface GateOptions extends Omit<CheckContext, "signal"> {
  /** The commit or tree that the change is measured from. */
  base: string;
  /** A failing test that this names must pass. */
  requirement?: string;
  /** Holds this change's baseline and verdicts, so that another process can go on with them. */
  stateDir: string;
  /** Called for each verdict that is not a reused one. */
  onVerdict?(status: Verdict["status"]): void;
  /** Where baselines are kept for later changes, and what they depend on beside the tree. See `environmentStamp`. */
  kept?: { dir: string; environment: string };
}

interface CheckOptions {
  signal?: AbortSignal;
  /** What the caller knows to stand in the way of proof. */
  doubts?: string[];
}

interface Subject {
  baseline: Baseline;
  tree: Snapshot;
  changed: string[];
}

/** Judges the working tree of a clone against its base. Call one method at a time: each may alter the tree meanwhile. */
export class Gate {
  /** Failures are not stored, as a command may mend one without changing the tree. */
  readonly #failures = new Map<Snapshot, Verdict>();
  #baseline: Baseline | undefined;

  constructor(private readonly options: GateOptions) {}

  async #context(signal?: AbortSignal): Promise<CheckContext> {
    return { ...this.options, dir: await realpath(this.options.dir), signal };
  }

  #file(name: string): string {
    return path.join(this.options.stateDir, `${name}.json`);
  }

  #keptFile(tree: Snapshot): string | undefined {
    const { kept, commands } = this.options;
    return kept && path.join(kept.dir, `${digest([tree, commands, kept.environment])}.json`);
  }

  #baseTree(): Promise<Snapshot> {
    return git(this.options.dir, ["rev-parse", `${this.options.base}^{tree}`]);
  }

  async #keep(baseline: Baseline): Promise<void> {
    const file = this.#keptFile(baseline.tree);
    // It only saves time.
    if (file) await keep(file, baseline).catch(() => {});
  }

  async useBaseline(baseline: Baseline): Promise<Baseline> {
    this.#baseline = baseline;
    if (!baseline.isKept) await this.#keep(baseline);
    await store(this.#file("baseline"), baseline);
    return baseline;
  }

  /** The baseline, if it can be had without running anything. */
  async knownBaseline(): Promise<Baseline | undefined> {
    this.#baseline ??= await readStored<Baseline>(this.#file("baseline"));
    if (this.#baseline) return this.#baseline;
    const file = this.#keptFile(await this.#baseTree());
    const kept = file && (await readKept(file));
    return kept ? this.useBaseline(kept) : undefined;
  }

  /** Runs the checks on the base. Without `useBaseline`, the first check does so again. */
  async takeBaseline(signal?: AbortSignal): Promise<Baseline> {
    return runBaseline(await this.#baseTree(), this.options.commands.checks, await this.#context(signal));
  }

  async #subject(signal?: AbortSignal): Promise<Subject> {
    const { dir } = this.options;
    const baseline = (await this.knownBaseline()) ?? (await this.useBaseline(await this.takeBaseline(signal)));
    const tree = await snapshot(dir);
    return { baseline, tree, changed: await changedPaths(dir, baseline.tree, tree) };
  }

  /** Call it after a command that may have changed ignored files, such as installed packages. */
  forgetFailures(): void {
    this.#failures.clear();
  }

  /** The checks that the change adds, and those of the projects that it touches. */
  async #moreChecks(changed: string[], baseline: Baseline): Promise<string[]> {
    const { dir, commands, ecosystems } = this.options;
    const tested = filesOf(testsOf(commands.checks.flatMap((check) => resultsFor(check, baseline.results))).values());
    const [{ checks }, touched] = await Promise.all([
      detectCommands(dir, {}, ecosystems),
      checksOfTouched(dir, changed, tested, ecosystems),
    ]);
    return [...new Set([...checks, ...touched])].filter((check) => !commands.checks.includes(check));
  }

  async #verify(subject: Subject, given: CheckOptions): Promise<Verified> {
    const { signal } = given;
    const context = await this.#context(signal);
    const { commands, config } = context;
    const { tree, changed } = subject;

    let { baseline } = subject;
    const more = config?.checks ? [] : await this.#moreChecks(changed, baseline);
    const unknown = more.filter((check) => !baseline.results.some(({ command }) => command === check));
    if (unknown.length > 0) {
      const { results } = await runBaseline(baseline.tree, unknown, context);
      baseline = await this.useBaseline({ ...baseline, results: [...baseline.results, ...results] });
    }
    const doubts = (given.doubts ?? []).map((doubt) => doubt.replace(/\.$/, ""));
    const install = await installChanges(baseline.tree, tree, context);
    if (install?.status === "unverified") doubts.push(install.message);
    const verified = await verify({ tree, changed, baseline, doubts, checks: [...commands.checks, ...more] }, context);

    // The machine may have changed since a kept baseline was taken.
    if (verified.status === "failed" && baseline.isKept) {
      const failures = ({ results }: Baseline): string =>
        digest([results.map(({ exitCode }) => exitCode), countsOf(results)]);
      const fresh = await this.useBaseline(await this.takeBaseline(signal));
      if (failures(fresh) !== failures(baseline)) return this.#verify({ ...subject, baseline: fresh }, given);
    }
    const named = stillFailing(this.options.requirement ?? "", baseline.results, verified.run.results);
    const refusals = [
      ...(named.length > 0 ? [`The requirement asks for these to pass:\n${describeFailures(named)}`] : []),
      ...(install?.status === "failed" ? [install.message] : []),
    ];
    if (refusals.length > 0) {
      const text = refusals.join("\n");
      return { ...verified, status: "failed", text: verified.status === "failed" ? `${verified.text}\n${text}` : text };
    }
    if (verified.status !== "failed") await store(this.#file(tree), verified);
    return verified;
  }

  /** Every check on the working tree, compared with the baseline. No tree is checked twice. */
  async check(options: CheckOptions = {}): Promise<Verdict> {
    const subject = await this.#subject(options.signal);
    const { tree } = subject;
    const known = this.#failures.get(tree) ?? (await readStored<Verified>(this.#file(tree)));
    if (known) return known;
    const verdict = await this.#verify(subject, options);
    this.options.onVerdict?.(verdict.status);
    if (verdict.status === "failed") this.#failures.set(tree, verdict);
    return verdict;
  }

  /** What `prove` gave for the working tree, if it has proved it before. */
  async knownProof(): Promise<Verdict | undefined> {
    const known = await readStored<Verdict>(this.#file(await snapshot(this.options.dir)));
    return known?.proof && known;
  }

  /** `check`, and if nothing newly fails, how much that proves. */
  async prove(options: CheckOptions = {}): Promise<Verdict> {
    const { signal } = options;
    const verdict = (await this.check(options)) as Verified;
    const baseline = this.#baseline;
    if (verdict.status === "failed" || verdict.proof || !baseline) return verdict;
    const context = await this.#context(signal);
    const { tree } = verdict.run;
    const proof = await prove(await readChange(baseline.tree, tree, context), verdict, baseline, context);
    const proven = { ...verdict, proof };
    await store(this.#file(tree), proven);
    // A follow-up starts from this tree.
    if (verdict.flaky.length === 0) await this.#keep(verdict.run);
    return proven;
  }

  /** Only the tests that the change bears on, for an author who is still at work. Where that saves nothing, `check`. */
  async checkAffected(options: CheckOptions = {}): Promise<{ passed: boolean; text: string }> {
    const { signal } = options;
    const { code, config = {} } = this.options;
    const { baseline, tree, changed } = await this.#subject(signal);
    const all = filesOf(testsOf(baseline.results).values());
    const affected =
      (await code?.affectedTests(changed))?.filter((file) => all.includes(file) || isTestPath(file, config)) ?? [];
    const isKnown = this.#failures.has(tree) || (await readStored(this.#file(tree)));
    if (!isKnown && affected.length > 0 && all.some((file) => !affected.includes(file))) {
      const trials = await Trials.open(await this.#context(signal), baseline.tree, { ...baseline, tree });
      const { fresh, results } = await trials.try({}, { only: affected });
      const counts = countsOf(results);
      const named = stillFailing(this.options.requirement ?? "", baseline.results, results).filter(({ id }) =>
        testsOf(results).has(id),
      );
      const failures = [...fresh, ...named];
      if (counts && failures.every(({ message }) => message)) {
        const note =
          failures.length > 0 ? describeFailures(failures) : "No new failures. All checks run at the handoff.";
        if (failures.length > 0) this.options.onVerdict?.("failed");
        return { passed: failures.length === 0, text: `Affected tests: ${describeCounts(counts)}.\n${note}` };
      }
    }
    const { status, text } = await this.check(options);
    return { passed: status !== "failed", text };
  }
}
