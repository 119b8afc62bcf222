import type { Command } from "commander";
import { integer } from "../../cli/numbers.js";
import { examples } from "../../cli/output.js";

function withFoldOptions(command: Command): Command {
  return command
    .option("--expect <term>", "give native output if folding would drop this term; may be repeated", collect)
    .option("--conversation <id>", "lets the search breaker hold from one call to the next")
    .option("--json", "print the text with the decision behind it");
}

function collect(term: string, terms: string[] = []): string[] {
  return [...terms, term];
}

const COMMAND_HELP = "one quoted shell line, or a program and its arguments";

export function declareRouterCommands(program: Command): void {
  program
    .command("route")
    .description("say whether a command's output would be folded; runs nothing")
    .argument("<command...>", COMMAND_HELP)
    .option("--json", "print {route, tier, reason, kind}")
    .passThroughOptions()
    .addHelpText("after", examples('devflow route --json "cd api && npm test"'))
    .action(async (words, options) => (await import("./route.js")).route(words, options));

  withFoldOptions(program.command("exec"))
    .description("run a command once, print its folded output and keep its exit code")
    .argument("<command...>", COMMAND_HELP)
    .passThroughOptions()
    .addHelpText("after", examples("devflow exec -- npm test", 'devflow exec --expect migrations -- "rg -n version"'))
    .action(async (words, options) => (await import("./exec.js")).exec(words, options));

  withFoldOptions(program.command("fold"))
    .description("fold a finished command's output, given on stdin")
    .requiredOption("--command <command>", "the command that printed it")
    .option("--exit-code <n>", "its exit code", integer)
    .addHelpText("after", examples("devflow fold --command pytest --exit-code 1 < pytest.log"))
    .action(async (options) => (await import("./fold.js")).fold(options));
}
