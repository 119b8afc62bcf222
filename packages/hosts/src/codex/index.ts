import path from "node:path";
import { fieldsOf, type ServerCommand } from "@devflow/hook-cli";
import { hostExecutor } from "../executor/executor.js";
import type { Host } from "../host.js";
import { PROJECT_CONFIG, readToml, userConfig } from "./config.js";
import { driver } from "./executor.js";
import { advice, changes, HOOKS, userHooks, whyNoServer } from "./install.js";
import { whyRefuse } from "./permissions.js";

export const codex = {
  name: "codex",
  title: "Codex",
  program: "codex",
  folder: ".codex",
  hooksFile: HOOKS,
  sharedFiles: [HOOKS],
  sharedIfTracked: [PROJECT_CONFIG],
  userHooksFile: userHooks,
  changes,
  server: async (root, scope) =>
    fieldsOf(readToml(scope === "user" ? userConfig() : path.join(root, PROJECT_CONFIG)).mcp_servers).devflow as
      | ServerCommand
      | undefined,
  whyNoServer,
  advice,
  executor: hostExecutor("codex", driver),
  whyRefuse,
} satisfies Host;
