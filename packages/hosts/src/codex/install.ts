import path from "node:path";
import { devflowHome } from "@devflow/core/home";
import { ROLLOVER_INSTRUCTIONS } from "@devflow/handoff/rollover";
import { fieldsOf, type Payload } from "@devflow/hook-cli";
import { stringify } from "smol-toml";
import { type Change, type FileChanges, OWN_FILE_MARK } from "../install/changes.js";
import { commandHook, onEvent, serverCommand, serverHook } from "../install/hooks.js";
import { HANDOFF, markdownFile, RUN_DESCRIPTION, runPrompt } from "../install/prompts.js";
import { type Finding, type Scope, type SetupContext, untrimmed } from "../install/setup.js";
import { parseToml } from "../install/toml.js";
import { codexHome, PROJECT_CONFIG, readToml, userConfig } from "./config.js";

export const HOOKS = ".codex/hooks.json";

/**
 * Codex waits one second for its servers. Tools that come later miss the first request, and cost the next one its cache.
 * It holds for every server, so it is not set for a user who has others.
 */
const STARTUP_GRACE_MS = 5000;

export const userHooks = (): string => path.join(codexHome(), "hooks.json");

export function changes(context: SetupContext): FileChanges {
  const { runtime, scope, compactAt, userContent } = context;
  const [folder, config, hooks] =
    scope === "user" ? [codexHome(), userConfig(), userHooks()] : [".codex", PROJECT_CONFIG, HOOKS];
  const configIn = (file: string): Payload => parseToml(userContent(file) ?? "", file);
  const usersOwn = layered(configIn(userConfig()), configIn(config));
  const hasServer = !isServerDear(usersOwn);
  const setsGrace = hasServer && !hasServers(usersOwn) && usersOwn.mcp_optional_startup_grace_ms === undefined;
  const settings = {
    ...(setsGrace && { mcp_optional_startup_grace_ms: STARTUP_GRACE_MS }),
    // The section on tone and progress updates is longer than all that DevFlow adds.
    ...(!usersOwn.personality && { personality: "none" }),
    ...(compactAt && !usersOwn.model_auto_compact_token_limit && { model_auto_compact_token_limit: compactAt }),
    ...(!usersOwn.compact_prompt &&
      !usersOwn.experimental_compact_prompt_file && { compact_prompt: ROLLOVER_INSTRUCTIONS }),
  };
  const server = {
    // Never shared: even an empty server costs a teammate without DevFlow, and the settings would change their Codex.
    ...serverCommand({ runtime, scope: "local" }),
    omit_tools_from: ["deferred"],
    // apply_patch already batches, and unlike an MCP tool it stays inside the sandbox.
    disabled_tools: ["replace_batch"],
    // Codex hands a server few variables, and it must find the hooks' state.
    env: { DEVFLOW_HOME: devflowHome() },
  };
  const settingsBlock: Change = { kind: "block", place: "start", text: toml(settings) };
  const serverBlock: Change = { kind: "block", place: "end", text: toml({ mcp_servers: { devflow: server } }) };
  // Committed hooks cannot count on the server, and a config that git tracks does not get it.
  const afterCommand =
    hasServer && scope !== "project" && !context.isTracked?.(config)
      ? serverHook("codex", ["tool_name", "tool_input", "tool_use_id", "tool_response"])
      : commandHook(context, "codex");

  return {
    [config]: [...(Object.keys(settings).length > 0 ? [settingsBlock] : []), ...(hasServer ? [serverBlock] : [])],
    [hooks]: [
      ...["SessionStart", "Stop"].map((event) => onEvent(event, commandHook(context, "codex"))),
      onEvent("PostToolUse", afterCommand, ["Bash"]),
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

/** With its first server, a model outside code mode is sent three tools for resources: more than `init` can take off. */
function isServerDear(config: Payload): boolean {
  return /^gpt-5/.test(String(config.model)) && !hasServers(config);
}

const hasServers = ({ mcp_servers }: Payload): boolean => Object.keys(fieldsOf(mcp_servers)).length > 0;

export function whyNoServer(root: string, scope?: Scope): string | undefined {
  const config = configInForce(root, scope);
  return isServerDear(config)
    ? `No read and search: on ${config.model}, a first server would make every request longer. Run \`devflow init\` again if you change the model.`
    : undefined;
}

export const configInForce = (root: string, scope?: Scope): Payload =>
  layered(readToml(userConfig()), scope === "user" ? {} : readToml(path.join(root, PROJECT_CONFIG)));

function layered(user: Payload, project: Payload): Payload {
  return { ...user, ...project, mcp_servers: { ...fieldsOf(user.mcp_servers), ...fieldsOf(project.mcp_servers) } };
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
  const isProjectsOwn = scope !== "user" && "personality" in readToml(path.join(root, PROJECT_CONFIG));
  const deciding = isProjectsOwn ? PROJECT_CONFIG : userConfig();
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
    ...(configInForce(root, scope).personality === "none" ? [] : [untrimmed('personality = "none"', deciding)]),
  ];
}
