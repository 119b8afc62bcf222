import { GATES } from "@devflow/harness/names";
import { EXECUTOR_NAMES } from "@devflow/hosts/names";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { positiveNumber } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";

const ID = ["[id]", "a run's id, or the end of one; the latest run by default"] as const;
const JSON_FLAG = ["--json", "print one JSON value; progress goes to stderr"] as const;

export function gateList(text: string): string[] {
  const gates = text === "none" ? [] : text.split(",").map((gate) => gate.trim());
  if (gates.every((gate) => GATES.some((known) => known === gate))) return gates;
  throw new InvalidArgumentError(`Expected "none", or some of ${GATES.join(",")}.`);
}

export function withModelOptions(command: Command): Command {
  return command
    .option(
      "--model <provider/name>",
      "anthropic/..., openai/..., openrouter/..., google/..., openai-compatible/... and others",
    )
    .option("--base-url <url>", "the model's endpoint")
    .option("--executor <name>", `api, or a host CLI and its login: ${EXECUTOR_NAMES.join(", ")} or a plugin's`)
    .option("--sandbox", "run commands in the sandbox (the default)")
    .option("--no-sandbox", "run model-written commands with your own rights")
    .addOption(
      new Option("--tier <name>", "flex is slower and costs half, where it is offered").choices(["flex", "standard"]),
    )
    .option("--max-wait <minutes>", "wait this long for a provider's or a plan's limit to reset", positiveNumber)
    .option("--max-tokens <n>", "pause before passing this many tokens in all", positiveNumber)
    .option("--max-cost <dollars>", "pause before passing this cost in all", positiveNumber);
}

function withRunOptions(command: Command): Command {
  return withModelOptions(command)
    .option("--ladder <models>", "try these in turn, cheapest first: MODEL[:EFFORT],...", (text) => text.split(","))
    .option("-y, --yes", "pass gates, and let roles settle their own questions")
    .option(...JSON_FLAG)
    .addOption(new Option("--events", "print progress and the result as JSON lines").conflicts("json"));
}

function declareStarts(program: Command): void {
  withRunOptions(program.command("run"))
    .description("take a requirement to a reviewed, tested branch")
    .argument("[requirement...]", "what to do, or an issue's number or address; - reads stdin")
    .option("-f, --file <file>", "read the requirement from a file")
    .addOption(new Option("--size <size>", "one Solo agent, or the whole pipeline").choices(["small", "full"]))
    .option("--review", "have the Reviewer read the change, even if it is proven")
    .option("--gates <list>", `where to wait for you: ${GATES.join(",")} or none`, gateList)
    .option("--plan <file>", "skip design and carry out this plan")
    .option("--issue <issue>", "take this issue, by number or address, together with your own words")
    .option("--branch <name>", "name the run's branch")
    .option("--from <id>", "follow up on a finished run")
    .option("--same-branch", "add to that run's branch; the default once it is named or has a pull request")
    .option("--comments", "address the unresolved review threads of that run's pull request")
    .addOption(new Option("--include-dirty", "take uncommitted changes along").conflicts("from"))
    .option("--in-place", "work in the current folder, with or without git; devflow undo takes it back")
    .addOption(new Option("--levers <state>", "off is the baseline for devflow bench").choices(["on", "off"]))
    .addHelpText(
      "after",
      examples(
        'devflow run "Return 404 for an unknown order"',
        "devflow run 128 --branch fix-login --yes --max-cost 5",
        "devflow run --from ID --comments",
      ),
    )
    .action(async (words, flags) => (await import("./start.js")).run(words, flags));

  withRunOptions(program.command("review"))
    .description("run the Reviewer alone; a blocking finding exits with 1")
    .argument("[intent...]", "what the change is meant to do")
    .requiredOption("--base <ref>", "review what HEAD has and this lacks")
    .option("--include-dirty", "review uncommitted changes too")
    .addHelpText("after", examples("devflow review --base main"))
    .action(async (words, flags) => (await import("./start.js")).review(words, flags));

  withModelOptions(program.command("chat"))
    .description("talk to one agent in the current checkout")
    .argument("[message...]", "the first thing to say")
    .option("--resume [id]", "go on with a chat; the latest by default")
    .option("--plan", "start in plan mode, in which nothing can be written")
    .addOption(new Option("--list", "list this repository's chats").conflicts(["resume", "plan"]))
    .addOption(new Option("--json", "print that list as JSON").implies({ list: true }))
    .addHelpText("after", examples('devflow chat "Why does @src/orders.js return 500?"', "devflow chat --resume"))
    .action(async (words, flags) =>
      flags.list ? (await import("./chats.js")).list(words, flags) : (await import("./chat.js")).chat(words, flags),
    );

  program
    .command("demo")
    .description("a whole run on a bundled example, with replayed replies and no key")
    .option(...JSON_FLAG)
    .addHelpText("after", examples("devflow demo"))
    .action(async (flags) => (await import("./demo.js")).demo(flags));
}

function declareSteering(program: Command): void {
  withRunOptions(program.command("resume"))
    .description("go on from the last finished request")
    .argument(...ID)
    .option("--note <text>", "a correction, which the model reads before its next write")
    .addHelpText("after", examples("devflow resume --max-cost 10", 'devflow resume --note "Leave the tests alone"'))
    .action(async (id, flags) => (await import("./steer.js")).resume(id, flags));

  withRunOptions(program.command("approve"))
    .description("pass the gate, or answer the question, that a run waits at")
    .argument(...ID)
    .option("--note <text>", "your answer; every later stage sees it word for word")
    .addHelpText("after", examples('devflow approve --note "Keep the old route too"'))
    .action(async (id, flags) => (await import("./steer.js")).resume(id, flags, true));

  withRunOptions(program.command("reject"))
    .description("send a stage back with a note; without a note, end the run at its gate")
    .argument(...ID)
    .option("--note <text>", "what to change")
    .addHelpText("after", examples('devflow reject --note "No new dependency"'))
    .action(async (id, flags) => (await import("./steer.js")).resume(id, flags, false));
}

function declareHousekeeping(program: Command): void {
  const declare = (name: string, description: string, example = `devflow ${name}`): Command =>
    program
      .command(name)
      .description(description)
      .option(...JSON_FLAG)
      .addHelpText("after", examples(example));

  declare("status", "show a run's stages, usage and summary")
    .argument(...ID)
    .action(async (id, flags) => (await import("./inspect.js")).status(id, flags));
  declare("list", "list this repository's runs").action(async (flags) => (await import("./inspect.js")).list(flags));
  declare("report", "write a run's or a chat's report as one offline page", "devflow report --out report.html")
    .argument(...ID)
    .option("--chat", "the latest chat; a chat's id works without this")
    .option("--out <file>", "where to write it; the run's or chat's folder by default")
    .action(async (id, flags) => (await import("./report.js")).report(id, flags));
  declare("diff", "show what a run has changed, also while it works", "devflow diff --stat")
    .argument(...ID)
    .option("--stat", "only the files, with their added and removed lines")
    .action(async (id, flags) => (await import("./diff.js")).diff(id, flags));
  declare("pr", "push a run's branch, and open or update its pull request with gh")
    .argument(...ID)
    .option("--base <branch>", "the branch to merge into; by default the one that the run began on")
    .option("--remote <name>", "where to push")
    .option("--branch <name>", "the branch's name there")
    .option("--draft", "open it as a draft")
    .option("--force", "open a draft of a failed run's work; the push itself is never forced")
    .option("-y, --yes", "also push your own unpushed commits, and what --include-dirty took along")
    .action(async (id, flags) => (await import("./pr.js")).pr(id, flags));
  declare("apply", "bring a run's branch into your checkout; a conflict changes nothing")
    .argument(...ID)
    .option("--squash", "make one commit with your own git, its hooks and your signature")
    .option("-m, --message <text>", "that commit's message; implies --squash")
    .option("--force", "apply the unfinished work of a failed run")
    .action(async (id, flags) => (await import("./apply.js")).apply(id, flags));
  declare("abort", "end a run, keeping its work on its branch")
    .argument(...ID)
    .action(async (id, flags) => (await import("./steer.js")).abort(id, flags));
  declare("clean", "free disk space: old clones, caches and temporary files; branches stay", "devflow clean --records")
    .argument("[id]", "only this run")
    .option("--records", "also remove this project's run records, chats and paused runs")
    .action(async (id, flags) => (await import("./clean.js")).clean(id, flags));
  declare("trust", "allow this project's settings that run code, such as plugins").action(async (flags) =>
    (await import("./trust.js")).trustProject(flags),
  );
}

function declareSchema(program: Command): void {
  program
    .command("schema")
    .description("print a JSON Schema")
    .addArgument(new Argument("[format]").choices(["config", "plan", "handoff"]).default("config"))
    .addHelpText("after", examples("devflow schema plan"))
    .action(async (format) => (await import("./schema.js")).printSchema(format));
}

export function declareRunCommands(program: Command): void {
  declareStarts(program);
  declareSteering(program);
  declareHousekeeping(program);
  declareSchema(program);
}
