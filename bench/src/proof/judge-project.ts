import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { affectedTests, createCodeMap, readSyntax } from "@devflow/code-map";
import { ArtifactStore } from "@devflow/core/artifacts";
import {
  createClone,
  detectCommands,
  Gate,
  git,
  needsReview,
  openShell,
  type ProofLevel,
  prepareClone,
  restore,
  restorePaths,
  runCommand,
} from "@devflow/workspace";
import { type Cost, countingStopped, timed } from "./clock.js";
import { type Commit, type Files, oneHunkLeftOut, rustTestsAlone, smallCommits, wrongOperator } from "./commits.js";

export type Outcome = ProofLevel | "refused";

export interface Row {
  commit: Commit;
  outcome: Outcome;
  reason: string;
  needsReview: boolean;
  /** By the exit codes of the project's own commands. */
  failsOnParent: boolean;
  faulty: Partial<Record<"noSource" | "noHunk" | "operator", Outcome>>;
  costs: Record<"own" | "baseline" | "proof", Cost>;
}

const WITH_TESTS = 4;
const WITHOUT_TESTS = 1;
const MOST_SKIPPED = 6;

/** Puts a checkout's latest small commits through the gate, as if a model had written each. */
export async function* judgeProject(source: string): AsyncGenerator<Row | { skipped: Commit }> {
  const home = await realpath(await mkdtemp(path.join(tmpdir(), "devflow-proof-")));
  const dir = path.join(home, path.basename(source));
  const head = await git(source, ["rev-parse", "HEAD"]);
  await createClone(source, dir, head);
  // Go would answer a repeated run from its cache.
  const env = { ...process.env, GOFLAGS: "-count=1" };
  const shell = await openShell({
    dir,
    source,
    scratchDir: path.join(home, "scratch"),
    sandbox: false,
    config: {},
    env,
  });
  const common = {
    dir,
    shell: { ...shell, spawn: countingStopped(shell.spawn) },
    artifacts: new ArtifactStore(path.join(home, "artifacts")),
  };
  const checkOut = async (commit: string): Promise<void> => {
    await restore(dir, await git(dir, ["rev-parse", `${commit}^{tree}`]));
  };
  const write = (files: Files): Promise<unknown> =>
    Promise.all(Object.entries(files).map(([file, text]) => writeFile(path.join(dir, file), text)));
  const missingLinters: string[] = [];
  const passes = async (checks: string[]): Promise<boolean> => {
    for (const check of checks.filter((each) => !missingLinters.includes(each)))
      if ((await runCommand(check, shell.spawn, common)).result.exitCode !== 0) return false;
    return true;
  };

  async function judge(commit: Commit): Promise<Row | undefined> {
    const base = `${commit.id}^`;
    await git(dir, ["reset", "--quiet", "--hard", base]);
    const commands = await detectCommands(dir, {});
    await checkOut(commit.id);
    const [works, own] = await timed(() => passes(commands.checks));
    await checkOut(base);
    if (!works) return undefined;

    const code = { readSyntax, affectedTests: (files: string[]) => affectedTests(createCodeMap({ root: dir }), files) };
    const stateDir = path.join(home, commit.id);
    const gate = new Gate({
      ...common,
      commands,
      base,
      code,
      stateDir,
      kept: { dir: path.join(stateDir, "kept"), environment: "" },
      requirement: commit.subject,
      config: { hunkSeconds: 0 },
    });
    const [, baseline] = await timed(async () => gate.useBaseline(await gate.takeBaseline()));
    await checkOut(commit.id);
    const [verdict, proof] = await timed(() => gate.prove());

    const outcomeNow = async (): Promise<Outcome> => (await gate.prove()).proof?.level ?? "refused";
    const faulty: Row["faulty"] = {};
    let failsOnParent = false;
    if (commit.hasTests) {
      await restorePaths(dir, base, commit.others);
      await write(await rustTestsAlone(dir, commit));
      failsOnParent = !(await passes(commands.checks.filter((check) => /test/.test(check))));
    }
    if (failsOnParent) {
      faulty.noSource = await outcomeNow();
      for (const [name, make] of [
        ["noHunk", oneHunkLeftOut],
        ["operator", wrongOperator],
      ] as const) {
        const files = await make(dir, commit);
        if (!files) continue;
        await checkOut(commit.id);
        await write(files);
        faulty[name] = await outcomeNow();
      }
    }
    await checkOut(base);
    const [outcome, reason] = [verdict.proof?.level ?? "refused", verdict.proof?.reason ?? verdict.text] as const;
    return {
      commit,
      outcome,
      reason,
      needsReview: needsReview(verdict),
      failsOnParent,
      faulty,
      costs: { own, baseline, proof },
    };
  }

  try {
    const commands = await detectCommands(dir, {});
    const prepared = await prepareClone({ ...common, source, commands });
    if (!prepared.ok) throw new Error(prepared.message);
    // This also fills the compilers' caches.
    for (const check of commands.checks)
      if (!(await passes([check])) && !/test/.test(check)) missingLinters.push(check);
    const left = { true: WITH_TESTS, false: WITHOUT_TESTS, skips: MOST_SKIPPED };
    for await (const commit of smallCommits(dir, head)) {
      if (left.true + left.false === 0 || left.skips === 0) break;
      if (left[`${commit.hasTests}`] === 0) continue;
      const row = await judge(commit);
      left[row ? (`${commit.hasTests}` as const) : "skips"]--;
      yield row ?? { skipped: commit };
    }
  } finally {
    await shell.close();
    await rm(home, { recursive: true, force: true });
  }
}
