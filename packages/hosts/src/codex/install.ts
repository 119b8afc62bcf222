import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { ROLLOVER_INSTRUCTIONS } from "@devflow/handoff/rollover";
import { fieldsOf } from "@devflow/hook-cli";
import { stringify } from "smol-toml";
import { type Change, type FileChanges, OWN_FILE_MARK } from "../install/changes.js";
import { commandHook, onEvent, serverCommand, serverHook } from "../install/hooks.js";
import { HANDOFF, markdownFile, RUN_DESCRIPTION, runPrompt } from "../install/prompts.js";
import type { Finding, Scope, SetupContext } from "../install/setup.js";
import { codexHome, PROJECT_CONFIG, parseToml, readToml, userConfig } from "./config.js";

export const HOOKS = ".codex/hooks.json";

export const userHooks = (): string => path.join(codexHome(), "hooks.json");

export function changes(context: SetupContext): FileChanges {
  const { runtime, scope, compactAt, userContent } = context;
  const [folder, config, hooks] =
    scope === "user" ? [codexHome(), userConfig(), userHooks()] : [".codex", PROJECT_CONFIG, HOOKS];
  const usersOwn = { ...(scope !== "user" && readToml(userConfig())), ...parseToml(userContent(config) ?? "", config) };
  const settings = {
    // The section on tone and progress updates is longer than all that DevFlow adds.
    ...(!usersOwn.personality && { personality: "none" }),
    ...(compactAt && !usersOwn.model_auto_compact_token_limit && { model_auto_compact_token_limit: compactAt }),
    ...(!usersOwn.compact_prompt &&
      !usersOwn.experimental_compact_prompt_file && { compact_prompt: ROLLOVER_INSTRUCTIONS }),
  };
  const server = {
    ...serverCommand(context),
    omit_tools_from: ["deferred"],
    // apply_patch already batches, and unlike an MCP tool it stays inside the sandbox.
    disabled_tools: ["replace_batch"],
    // Codex hands a server few variables, and it must find the hooks' state.
    ...(scope === "project"
      ? { env_vars: ["DEVFLOW_HOME", "XDG_STATE_HOME"] }
      : { env: { DEVFLOW_HOME: devflowHome() } }),
  };
  const settingsBlock: Change = { kind: "block", place: "start", text: toml(settings) };

  return {
    [config]: [
      // Committed, they would change Codex for a teammate without DevFlow.
      ...(scope !== "project" && Object.keys(settings).length > 0 ? [settingsBlock] : []),
      { kind: "block", place: "end", text: toml({ mcp_servers: { devflow: server } }) },
    ],
    [hooks]: [
      ...["SessionStart", "Stop"].map((event) => onEvent(event, commandHook(context, "codex"))),
      onEvent("PostToolUse", serverHook("codex", ["tool_name", "tool_input", "tool_use_id", "tool_response"]), [
        "Bash",
      ]),
    ],
    ...skill(folder, "handoff", HANDOFF.description, HANDOFF.prompt),
    ...skill(
      folder,
      "devflow",
      RUN_DESCRIPTION,
      runPrompt(runtime, "codex", "The requirement is the rest of the user's message."),
    ),
  };
}

const toml = (value: object): string => `${stringify(value).trim()}\n`;

/** Codex has no commands per project. A skill that only the user can call, as `$name`, does the same. */
function skill(folder: string, name: string, description: string, body: string): FileChanges {
  return {
    [`${folder}/skills/${name}/SKILL.md`]: markdownFile({ name, description }, body),
    [`${folder}/skills/${name}/agents/openai.yaml`]: [
      { kind: "file", text: `# ${OWN_FILE_MARK}.\npolicy:\n  allow_implicit_invocation: false\n` },
    ],
  };
}

export function advice(root: string, scope?: Scope): Finding[] {
  const { projects, hooks } = readToml(userConfig());
  const isTrusted = scope === "user" || fieldsOf(fieldsOf(projects)[root]).trust_level === "trusted";
  const isReviewed = Object.keys(fieldsOf(fieldsOf(hooks).state)).some((key) =>
    key.startsWith(scope === "user" ? userHooks() : path.join(root, HOOKS)),
  );
  return [
    isTrusted
      ? { name: "trust", status: "ok", detail: "Codex reads the settings that hold DevFlow." }
      : {
          name: "trust",
          status: "warn",
          detail: "Start Codex here and trust the project. Until then it ignores .codex/.",
        },
    isReviewed
      ? { name: "hook trust", status: "ok", detail: "Hooks were reviewed. After an upgrade, look at /hooks again." }
      : {
          name: "hook trust",
          status: "warn",
          detail: "Approve DevFlow's hooks in Codex's /hooks. Until then it skips them silently.",
        },
  ];
}
