import { GATES } from "@devflow/harness/names";
import { type Command, Option } from "commander";
import { positiveInteger, positiveNumber } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";
import { gateList, withModelOptions } from "../run/declare.js";

function withSharedOptions(command: Command): Command {
  return command
    .option("--ladder <models>", "try these in turn, cheapest first: MODEL[:EFFORT],...", (text) => text.split(","))
    .option("--trust", "allow each repository's settings that run code, as devflow trust does")
    .option("--namespace <name>", 'on Temporal; "default" if not given')
    .option("--task-queue <name>", 'on Temporal; "devflow" if not given');
}

function declareBatch(program: Command): void {
  withSharedOptions(withModelOptions(program.command("batch")))
    .description("take many requirements to branches, with one budget for all")
    .argument("[tasks]", "a YAML or JSON list of {requirement, repo?, repos?, name?, base?, check?}")
    .option("--task-max-tokens <n>", "pause one task before it passes this many tokens", positiveNumber)
    .option("--task-max-cost <dollars>", "pause one task before it passes this cost", positiveNumber)
    .option("-j, --concurrency <n>", "how many tasks work at once; 4 by default", positiveInteger)
    .option("-y, --yes", "pass gates, and let roles settle their own questions")
    .addOption(new Option("--size <size>", "one Solo agent, or the whole pipeline").choices(["small", "full"]))
    .option("--review", "have the Reviewer read every change, even a proven one")
    .option("--gates <list>", `where to wait for you: ${GATES.join(",")} or none`, gateList)
    .option("--push", "push each completed branch to its repository's origin")
    .option("--temporal <address>", "have the workers of this Temporal server do the tasks")
    .option("--resume [id]", "go on with a batch; the latest from this folder by default")
    .addOption(new Option("--status [id]", "only show a batch").conflicts("resume"))
    .addOption(new Option("--abort [id]", "end a batch, keeping its work on branches").conflicts(["resume", "status"]))
    .addOption(
      new Option("--fresh", "start anew, although these tasks are unfinished").conflicts(["resume", "status", "abort"]),
    )
    .option("--json", "print one JSON value; progress goes to stderr")
    .addHelpText(
      "after",
      examples("devflow batch tasks.yaml --yes --concurrency 8 --max-cost 50", "devflow batch --resume --max-cost 80"),
    )
    .action(async (file, flags) => (await import("./batch.js")).batch(file, flags));
}

function declareWorker(program: Command): void {
  withSharedOptions(program.command("worker"))
    .description("take stages of batches from Temporal, with this machine's model keys")
    .option("--temporal <address>", "the server", "localhost:7233")
    .option("-j, --concurrency <n>", "how many stages it takes at once; 4 by default", positiveInteger)
    .option("--model <provider/name>", "for a batch that names no model")
    .option("--base-url <url>", "the model's endpoint")
    .option("--executor <name>", "api, or a host CLI and its login")
    .option("--no-sandbox", "run model-written commands with your own rights")
    .addHelpText("after", examples("devflow worker --temporal temporal.internal:7233"))
    .action(async (flags) => (await import("./worker.js")).worker(flags));
}

export function declareBatchCommands(program: Command): void {
  declareBatch(program);
  declareWorker(program);
}
