import type { Command } from "commander";
import { positiveInteger } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";

export function declareLedgerCommands(program: Command): void {
  program
    .command("analyze")
    .description("show where your agents' tokens went and what DevFlow would have saved; needs no key")
    .argument("[path...]", "transcripts, folders or .gz files (default: every host's, and this project's runs)")
    .option("--html <file>", "also write an offline page with charts")
    .option("--top <n>", "how many of the heaviest items to list", positiveInteger, 15)
    .option("--json", "print {requests, inputTokens, replay: {inputSaved, costSaved}, ...}")
    .addHelpText("after", examples("devflow analyze", "devflow analyze ~/.codex/sessions --html tokens.html"))
    .action(async (paths, options) => (await import("./analyze.js")).analyzeCommand(paths, options));

  program
    .command("bench")
    .description("compare cost and pass rate with other agents, or with the levers off; spends tokens on your key")
    .argument("<tasks>", "a YAML or JSON list of {requirement, check, name?, repo?, base?, setup?, tests?}")
    .argument("[run-option...]", "after --, passed to every `devflow run`")
    .option("--against <agents>", "any of pi,claude-code,codex and control (pi with DevFlow's guidance)")
    .option("--repeat <n>", "runs of each agent on each task", positiveInteger, 3)
    .option(
      "--json",
      "print {on, off, saved, passRateChange, runs}; with --against, {agents, stages, checkFailures, runs}",
    )
    .addHelpText(
      "after",
      examples(
        "devflow bench tasks.yaml --repeat 5 -- --model anthropic/claude-sonnet-4-5 --max-cost 2",
        "devflow bench tasks.yaml --against pi,claude-code -- --model anthropic/claude-sonnet-4-5 --no-sandbox",
      ),
    )
    .action(async (tasks, runOptions, options) =>
      (await import("../bench/bench.js")).benchCommand(tasks, runOptions, options),
    );
}
