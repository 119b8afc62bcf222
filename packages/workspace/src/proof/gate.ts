import { realpath } from "node:fs/promises";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";
import { commandsOfAll } from "../ecosystems/detect.js";
import { openRepository, type Repository } from "../ecosystems/repository.js";
import { checksOfTouched } from "../ecosystems/touched.js";
import { git } from "../git/git.js";
import { changedPaths, type Snapshot, snapshot } from "../git/tree.js";
import { WorkingTree } from "../git/working-tree.js";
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

export interface GateOptions extends Omit<CheckContext, "signal" | "work"> {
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
  readonly #failures = new Map<Snapshot, Verified>();
  #baseline: Baseline | undefined;

  constructor(private readonly options: GateOptions) {}

  async #inContext<T>(signal: AbortSignal | undefined, act: (context: CheckContext) => Promise<T>): Promise<T> {
    const dir = await realpath(this.options.dir);
    return WorkingTree.open(dir, (work) => act({ ...this.options, dir, work, signal }));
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
  takeBaseline(signal?: AbortSignal): Promise<Baseline> {
    return this.#inContext(signal, (context) => this.#runBaseline(context));
  }

  async #runBaseline(context: CheckContext): Promise<Baseline> {
    return runBaseline(await this.#baseTree(), context.commands.checks, context);
  }

  async #subject(context: CheckContext): Promise<Subject> {
    const { dir, work } = context;
    const baseline = (await this.knownBaseline()) ?? (await this.useBaseline(await this.#runBaseline(context)));
    const tree = await work.snapshot();
    return { baseline, tree, changed: await changedPaths(dir, baseline.tree, tree) };
  }

  /** Call it after a command that may have changed ignored files, such as installed packages. */
  forgetFailures(): void {
    this.#failures.clear();
  }

  /** The checks that the change adds, and those of the projects that it touches. */
  async #moreChecks(repository: Repository, { changed, baseline }: Subject): Promise<string[]> {
    const { commands } = this.options;
    const tested = filesOf(testsOf(commands.checks.flatMap((check) => resultsFor(check, baseline.results))).values());
    const [{ checks }, touched] = await Promise.all([
      commandsOfAll(repository),
      checksOfTouched(repository, changed, tested),
    ]);
    return [...new Set([...checks, ...touched])].filter((check) => !commands.checks.includes(check));
  }

  async #verify(subject: Subject, given: CheckOptions, context: CheckContext): Promise<Verified> {
    const { dir, work, commands, config, ecosystems = [] } = context;
    const { tree, changed } = subject;
    const repository = await openRepository(dir, ecosystems, work.files);

    let { baseline } = subject;
    const more = config?.checks ? [] : await this.#moreChecks(repository, subject);
    const unknown = more.filter((check) => !baseline.results.some(({ command }) => command === check));
    if (unknown.length > 0) {
      const { results } = await runBaseline(baseline.tree, unknown, context);
      baseline = await this.useBaseline({ ...baseline, results: [...baseline.results, ...results] });
    }
    const doubts = (given.doubts ?? []).map((doubt) => doubt.replace(/\.$/, ""));
    const install = await installChanges(baseline.tree, tree, { ...context, repository, changed });
    if (install?.status === "unverified") doubts.push(install.message);
    const verified = await verify({ tree, changed, baseline, doubts, checks: [...commands.checks, ...more] }, context);

    // The machine may have changed since a kept baseline was taken.
    if (verified.status === "failed" && baseline.isKept) {
      const failures = ({ results }: Baseline): string =>
        digest([results.map(({ exitCode }) => exitCode), countsOf(results)]);
      const fresh = await this.useBaseline(await this.#runBaseline(context));
      if (failures(fresh) !== failures(baseline)) return this.#verify({ ...subject, baseline: fresh }, given, context);
    }
    const named = stillFailing(this.options.requirement ?? "", baseline.results, verified.run.results);
    const refusals = [
      ...(named.length > 0 ? [`The requirement asks for these to pass:\n${describeFailures(named, context)}`] : []),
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
  check(options: CheckOptions = {}): Promise<Verdict> {
    return this.#inContext(options.signal, async (context) =>
      this.#check(await this.#subject(context), options, context),
    );
  }

  async #check(subject: Subject, options: CheckOptions, context: CheckContext): Promise<Verified> {
    const { tree } = subject;
    const known = this.#failures.get(tree) ?? (await readStored<Verified>(this.#file(tree)));
    if (known) return known;
    const verdict = await this.#verify(subject, options, context);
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
  prove(options: CheckOptions = {}): Promise<Verdict> {
    return this.#inContext(options.signal, (context) => this.#prove(options, context));
  }

  async #prove(options: CheckOptions, context: CheckContext): Promise<Verdict> {
    const verdict = await this.#check(await this.#subject(context), options, context);
    const baseline = this.#baseline;
    if (verdict.status === "failed" || verdict.proof || !baseline) return verdict;
    const { tree } = verdict.run;
    const proof = await prove(await readChange(baseline.tree, tree, context), verdict, baseline, context);
    const proven = { ...verdict, proof };
    await store(this.#file(tree), proven);
    // A follow-up starts from this tree.
    if (verdict.flaky.length === 0) await this.#keep(verdict.run);
    return proven;
  }

  /** Only the tests that the change bears on, for an author who is still at work. Where that saves nothing, `check`. */
  checkAffected(options: CheckOptions = {}): Promise<{ passed: boolean; text: string }> {
    return this.#inContext(options.signal, (context) => this.#checkAffected(options, context));
  }

  async #checkAffected(options: CheckOptions, context: CheckContext): Promise<{ passed: boolean; text: string }> {
    const { code, config = {} } = context;
    const subject = await this.#subject(context);
    const { baseline, tree, changed } = subject;
    const all = filesOf(testsOf(baseline.results).values());
    const affected =
      (await code?.affectedTests(changed))?.filter((file) => all.includes(file) || isTestPath(file, config)) ?? [];
    const isKnown = this.#failures.has(tree) || (await readStored(this.#file(tree)));
    if (!isKnown && affected.length > 0 && all.some((file) => !affected.includes(file))) {
      const trials = await Trials.open(context, baseline.tree, { ...baseline, tree });
      const { fresh, results } = await trials.try({}, { only: affected });
      const counts = countsOf(results);
      const named = stillFailing(this.options.requirement ?? "", baseline.results, results).filter(({ id }) =>
        testsOf(results).has(id),
      );
      const failures = [...fresh, ...named];
      if (counts && failures.every(({ message }) => message)) {
        const note =
          failures.length > 0 ? describeFailures(failures, context) : "No new failures. All checks run at the handoff.";
        if (failures.length > 0) this.options.onVerdict?.("failed");
        return { passed: failures.length === 0, text: `Affected tests: ${describeCounts(counts)}.\n${note}` };
      }
    }
    const { status, text } = await this.#check(subject, options, context);
    return { passed: status !== "failed", text };
  }
}
