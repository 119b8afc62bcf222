import { mkdtemp, rmdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { DevflowError, messageOf } from "@devflow/core/errors";
import { EXIT, printResult } from "../../cli/output.js";
import { count, dollars } from "../../ui/format.js";
import { type Checkout, checkOut } from "./checkout.js";
import { compare, comparisonText } from "./comparison.js";
import { devflowTrial } from "./devflow-trial.js";
import { findPeers, modelFor, type NamedPeer, peerTrial } from "./peer-trial.js";
import { summarise, summaryText } from "./summary.js";
import { readTasks } from "./tasks.js";
import type { Trial } from "./trial.js";

/** One of the things compared, ready to run one task. */
interface Arm {
  label: string;
  run(): Promise<Trial>;
}

interface BenchOptions {
  repeat: number;
  against?: string;
  json?: boolean;
}

/** An agent that never reached the model would look free, and say nothing about the task. */
function requireReply(trial: Trial): Trial {
  if (trial.steps > 0) return trial;
  const { agent, task, note = "" } = trial;
  throw new DevflowError("run-failed", `${agent} got no reply from the model for "${task}":\n${note}`);
}

function armsOf(checkout: Checkout, peers: NamedPeer[], runOptions: string[]): Arm[] {
  if (peers.length === 0) {
    return (["on", "off"] as const).map((levers) => ({
      label: `levers ${levers}`,
      run: () => devflowTrial(checkout, levers, runOptions),
    }));
  }
  const theirs = peers.map((peer) => {
    const model = modelFor(peer, checkout, runOptions);
    return { label: peer.name, run: () => peerTrial(checkout, peer, model).then(requireReply) };
  });
  return [{ label: "devflow", run: () => devflowTrial(checkout, "on", runOptions).then(requireReply) }, ...theirs];
}

/** Runs every arm, beginning with number `first`. The trials are in the arms' order. */
async function runRound(arms: Arm[], first: number): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const arm of [...arms.slice(first), ...arms.slice(0, first)]) {
    const trial = await arm.run();
    const result = `${trial.status}, ${trial.passed ? "passed" : "not passed"}, ${count(trial.steps)} steps, cost ${dollars(trial.cost)}`;
    console.error(`${trial.task}, ${arm.label}: ${result} (run ${trial.id})${trial.note ? `\n${trial.note}` : ""}`);
    trials[arms.indexOf(arm)] = trial;
  }
  return trials;
}

async function runRounds(tasks: Arm[][], repeats: number): Promise<Trial[][]> {
  console.error(`Starting ${count(tasks.flat().length * repeats)} runs.`);
  const rounds: Trial[][] = [];
  try {
    for (let repeat = 0; repeat < repeats; repeat++) {
      // A later run may find a warm cache, so the arms take turns to go first.
      for (const [at, arms] of tasks.entries()) rounds.push(await runRound(arms, (repeat + at) % arms.length));
    }
  } catch (error) {
    // Finished rounds were paid for, so they are still reported.
    if (rounds.length === 0) throw error;
    console.error(`devflow: ${messageOf(error)}`);
    process.exitCode = EXIT.failed;
  }
  return rounds;
}

export async function benchCommand(file: string, runOptions: string[], options: BenchOptions): Promise<void> {
  const tasks = await readTasks(file);
  const sandbox = !runOptions.includes("--no-sandbox");
  const peers = options.against === undefined ? [] : await findPeers(options.against, sandbox);
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-bench-"));
  try {
    const arms: Arm[][] = [];
    for (const [at, task] of tasks.entries()) {
      arms.push(armsOf(await checkOut(task, path.join(folder, String(at + 1)), sandbox), peers, runOptions));
    }
    const rounds = await runRounds(arms, options.repeat);
    if (peers.length > 0) {
      const comparison = compare(rounds);
      printResult(options, comparison, () => comparisonText(comparison));
    } else {
      const summary = summarise(rounds.flatMap(([on, off]) => (on && off ? [{ on, off }] : [])));
      printResult(options, summary, () => summaryText(summary));
    }
  } finally {
    await rmdir(folder).catch(() => console.error(`Fetched repositories and peers' transcripts are in ${folder}`));
  }
}
