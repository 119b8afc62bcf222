import type { Command } from "commander";
import { examples } from "../../cli/output.js";
import { withModelOptions } from "../run/declare.js";

export function declareAcpCommand(program: Command): void {
  withModelOptions(program.command("acp"))
    .description("serve the chat to an editor over the Agent Client Protocol")
    .addHelpText("after", examples("devflow acp --max-cost 5"))
    .action(async (flags) => (await import("./serve.js")).serve(flags, program.version() ?? ""));
}
