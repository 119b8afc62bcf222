import { COMPACT_AT_TOKENS, EARLIEST_COMPACTION_TOKENS } from "@devflow/hosts/figures";
import { HOST_NAMES, HOST_TITLES } from "@devflow/hosts/names";
import { type Command, InvalidArgumentError, Option } from "commander";
import { examples } from "../../cli/output.js";

const COMPACT_RANGE = [EARLIEST_COMPACTION_TOKENS, 900_000] as const;

function tokensOption(value: string): number {
  const tokens = /^\d+k$/i.test(value) ? Number.parseInt(value, 10) * 1000 : Number(value);
  if (Number.isInteger(tokens) && tokens >= COMPACT_RANGE[0] && tokens <= COMPACT_RANGE[1]) return tokens;
  throw new InvalidArgumentError(`Expected a number of tokens from ${COMPACT_RANGE.join(" to ")}, such as 120k.`);
}

function hostCommand(program: Command, name: string, fallback: string): Command {
  return program
    .command(name)
    .option("--host <host...>", `${HOST_NAMES.join(", ")} or a plugin's (default: ${fallback})`)
    .option("--json", "print the result as JSON");
}

function scopeOption(description: string): Option {
  return new Option("--scope <scope>", description).choices(["local", "project", "user"]);
}

function withReview(command: Command): Command {
  return command
    .option("--dry-run", "show the changes and make none")
    .option("-y, --yes", "do not ask; without a terminal, nothing is asked anyway");
}

export function declareHostCommands(program: Command): void {
  withReview(hostCommand(program, "init", "the hosts that are found"))
    .description(`install DevFlow into ${HOST_TITLES.slice(0, -1).join(", ")} or ${HOST_TITLES.at(-1)}`)
    .addOption(
      scopeOption("for you here and unseen by git (the default), in files to commit, or for all your projects"),
    )
    .addOption(
      new Option(
        "--compact-at <tokens>",
        `always compact the context at this size (default: when it pays in Claude Code, else ${COMPACT_AT_TOKENS})`,
      )
        .argParser(tokensOption)
        .conflicts("compact"),
    )
    .option("--no-compact", "leave the host's compaction point alone")
    .addHelpText("after", examples("devflow init", "devflow init --host claude-code codex --dry-run"))
    .action(async (options) => (await import("./init.js")).initCommand(options));

  hostCommand(program, "doctor", "all that are installed")
    .description("check the config, the sandbox, and each host's server and hooks by running them")
    .option(
      "--model <provider/name>",
      "instead, try this model's tools, caching, usage and price with two paid requests",
    )
    .option("--base-url <url>", "that model's endpoint")
    .addHelpText("after", examples("devflow doctor", "devflow doctor --model openrouter/anthropic/claude-sonnet-5.5"))
    .action(async (options) => (await import("./doctor.js")).doctorCommand(options));

  withReview(hostCommand(program, "uninstall", "all that are installed"))
    .description("take out what init put into this project, and nothing else")
    .addOption(
      scopeOption(
        "only an install of this scope; project also removes files that are committed; user is the one for all your projects",
      ),
    )
    .addHelpText("after", examples("devflow uninstall --host codex"))
    .action(async (options) => (await import("./uninstall.js")).uninstallCommand(options));

  program.command("mod", { hidden: true }).action(async () => (await import("./mod.js")).modCommand());

  program
    .command("mcp")
    .description("serve replace_batch, read, search and plugins' tools over MCP on stdin and stdout")
    .argument("[root...]", "the folders to work in (default: the client's, or else the working directory)")
    .option(
      "--allow <path>",
      "allow edits of a protected file or folder; may be repeated",
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      "--hooked",
      "from a host that may edit unasked, take only edits that DevFlow's hook has passed; init sets it",
    )
    .addHelpText("after", examples("devflow mcp ~/code/shop"))
    .action(async (roots, options) => (await import("./mcp.js")).mcpCommand(roots, options));
}
