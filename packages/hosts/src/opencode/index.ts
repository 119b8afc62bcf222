import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Host } from "../host.js";
import { type FileChanges, OWN_FILE_MARK } from "../install/changes.js";
import { serverCommand } from "../install/hooks.js";
import { STANDING_GUIDANCE } from "../install/prompts.js";
import { runtimePaths } from "../install/runtime.js";
import type { Scope } from "../install/setup.js";

const PLUGIN = "plugins/devflow.js";
const PROJECT_PLUGIN = `.opencode/${PLUGIN}`;

const folderFor = (scope: Scope): string =>
  scope === "user"
    ? path.resolve(process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config"), "opencode")
    : ".opencode";

/** A plugin rather than settings, because only it sees the user's permissions once they are merged. */
const plugin = (command: string[]): string => `// ${OWN_FILE_MARK}.
/* eslint-disable */
// prettier-ignore
import { fileURLToPath } from "node:url";

// prettier-ignore
const restricts = ({ permission = {}, tools = {} }) =>
  [...Object.entries(typeof permission === "string" ? { "*": permission } : permission), ...Object.entries(tools)].some(
    ([name, rule]) => /[*?]|^(edit|write|patch|read)$/.test(name) && rule !== "allow" && rule !== true,
  );
// prettier-ignore
const denying = (permission, tools) => ({
  ...(typeof permission === "string" ? { "*": permission } : permission),
  ...Object.fromEntries(tools.map((tool) => ["devflow_" + tool, "deny"])),
});

// Worked examples, and advice that the same description gives twice.
// prettier-ignore
const PADDING = {
  bash: /^ +- (For example, before running|Examples of proper quoting|After ensuring proper|Capture the output|The command argument is req|Avoid using Bash with the|AVOID using .cd).*\\n( {4,}- (mkdir|python|[\\w ]+: (Use|Output)) .*\\n)*|^ +<(good|bad)-example>[^]*?-example>\\n/gm,
  todowrite: /^## Examples\\n[^]*?(?=^When in doubt)/m,
};

// prettier-ignore
export const DevFlow = async () => ({
  async "tool.definition"({ toolID }, tool) {
    if (Object.hasOwn(PADDING, toolID)) tool.description = tool.description.replace(PADDING[toolID], "");
  },
  async config(config) {
    // An install for the user and one in the project each have this plugin.
    if (config.instructions?.some((file) => file.endsWith("devflow.txt"))) return;
    config.instructions = [...(config.instructions ?? []), fileURLToPath(new URL("../devflow.txt", import.meta.url))];
    // opencode does not apply its rules on files to a server's tools.
    if ([config, ...Object.values(config.agent ?? {})].some(restricts)) return;
    // Even by default it asks before it reads .env, so only the edit tool is offered.
    config.permission = denying(config.permission, ["read", "search"]);
    const plan = config.agent?.plan;
    config.agent = { ...config.agent, plan: { ...plan, permission: denying(plan?.permission, ["*"]) } };
    config.mcp = { devflow: { type: "local", command: ${JSON.stringify(command)} }, ...config.mcp };
  },
});
`;

export const opencode: Host = {
  name: "opencode",
  title: "opencode",
  program: "opencode",
  folder: ".opencode",
  gets: ["batches"],
  hookless: true,
  hooksFile: PROJECT_PLUGIN,
  sharedFiles: [PROJECT_PLUGIN],
  userHooksFile: () => path.join(folderFor("user"), PLUGIN),
  changes(context): FileChanges {
    const { command, args } = serverCommand(context);
    const folder = folderFor(context.scope);
    return {
      [`${folder}/${PLUGIN}`]: [{ kind: "file", text: plugin([command, ...args]) }],
      [`${folder}/devflow.txt`]: [{ kind: "file", text: `${OWN_FILE_MARK}.\n${STANDING_GUIDANCE}\n` }],
    };
  },
  server: async (root, scope = "local") =>
    existsSync(path.resolve(root, folderFor(scope), PLUGIN))
      ? serverCommand({ runtime: runtimePaths(), scope })
      : undefined,
  advice: () => [
    {
      name: "rules",
      status: "ok",
      detail: "replace_batch is offered only while no rule of yours limits edits or reads.",
    },
  ],
};
