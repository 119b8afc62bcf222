#!/usr/bin/env node
// Only declarations load here. Each command imports its code when it runs, which keeps start-up short.
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { examples, ignoreClosedOutput, reportFailure } from "./cli/output.js";
import { declareAcpCommand } from "./commands/acp/declare.js";
import { declareBatchCommands } from "./commands/batch/declare.js";
import { declareEditCommands } from "./commands/edit/declare.js";
import { declareHostCommands } from "./commands/hosts/declare.js";
import { declareLedgerCommands } from "./commands/ledger/declare.js";
import { declareMapCommands } from "./commands/map/declare.js";
import { declareRouterCommands } from "./commands/router/declare.js";
import { declareRunCommands } from "./commands/run/declare.js";
import { declareSkillsCommands } from "./commands/skills/declare.js";

const program = new Command("devflow")
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .addHelpText("after", examples("devflow demo", 'devflow run "Return 404 for an unknown order"', "devflow init"))
  .exitOverride();

declareRunCommands(program.commandsGroup("Run commands:"));
declareBatchCommands(program);
declareAcpCommand(program);
declareHostCommands(program.commandsGroup("Host commands:"));
declareLedgerCommands(program.commandsGroup("Cost commands:"));
declareMapCommands(program.commandsGroup("Tool commands:"));
declareRouterCommands(program);
declareSkillsCommands(program);
declareEditCommands(program);
program.helpCommand(true);

ignoreClosedOutput();
await program.parseAsync().catch(reportFailure);
