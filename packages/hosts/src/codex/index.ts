import { fieldsOf, type ServerCommand } from "@devflow/hook-cli";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { driver } from "./executor.js";
import { advice, changes, configInForce, HOOKS, userHooks, whyNoServer } from "./install.js";
import { whyRefuse } from "./permissions.js";

export const codex = {
  name: "codex",
  title: "Codex",
  program: "codex",
  folder: ".codex",
  gets: ["reading", "context"],
  hooksFile: HOOKS,
  sharedFiles: [HOOKS],
  userHooksFile: userHooks,
  changes,
  server: async (root, scope) => fieldsOf(configInForce(root, scope).mcp_servers).devflow as ServerCommand | undefined,
  whyNoServer,
  advice,
  executor: hostExecutor("codex", driver),
  whyRefuse,
} satisfies Host;
