import { type Command, Option } from "commander";
import { positiveInteger } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";

export function declareLedgerCommands(program: Command): void {
  program
    .command("analyze")
    .description("show what your agents cost, what to change and what that saves; needs no key")
    .argument("[path...]", "transcripts, folders or compressed files (default: every host's, and this project's runs)")
    .option("--since <date>", "count from this day or time on, such as 2026-03-01")
    .option("--until <date>", "count up to the end of this day, or to this time")
    .addOption(
      new Option("--by <group>", "list the cost, dearest first").choices(["day", "project", "session", "model"]),
    )
    .option("--tables", "also show where the tokens went, and each replayed saving")
    .option("--html <file>", "also write an offline page, with a chart of each session")
    .option("--top <n>", "show the tables, with this many of the heaviest items (default: 15)", positiveInteger)
    .option("--json", "print {cost, inputTokens, advice: [{action, saving}], groups: [{name, cost, inputTokens}], ...}")
    .addHelpText(
      "after",
      examples(
        "devflow analyze",
        "devflow analyze --since 2026-03-01 --by project",
        "devflow analyze --html costs.html",
      ),
    )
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
