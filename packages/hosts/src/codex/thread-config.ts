import { CALL_TIMEOUT_MS, type Launch, RESULT_TOKENS } from "../executor/driver.js";

const FEATURES_OFF = [
  ...["shell_tool", "shell_snapshot", "view_image", "image_generation", "browser_use", "computer_use", "sleep_tool"],
  ...["multi_agent", "multi_agent_v2", "apps", "plugins", "hooks", "goals", "memories", "tool_suggest"],
  ...["model_catalog_in_context", "model_catalog_lookup", "unbounded_connection_retries"],
];

/** Codex takes code mode, its patch tool and subagents from the model's entry, and no setting turns them off. */
const WITHOUT_OWN_TOOLS = {
  tool_mode: "direct",
  shell_type: "disabled",
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

/** Writes Codex's own model catalogue again, without built-in tools, and returns the file. */
export async function leanCatalogue({ spawn, writeFile }: Launch): Promise<string> {
  const { models } = await spawn(["debug", "models"]).read<{ models: object[] }>();
  return writeFile("models.json", { models: models.map((model) => ({ ...model, ...WITHOUT_OWN_TOOLS })) });
}

function endpoint({ baseUrl, env }: Launch): object {
  if (!baseUrl) return {};
  const key = env.OPENAI_API_KEY ? { env_key: "OPENAI_API_KEY" } : {};
  const provider = { name: "DevFlow", base_url: baseUrl, wire_api: "responses", ...key };
  return { model_provider: "devflow", "model_providers.devflow": provider };
}

/** Laid over the user's configuration, which still supplies the login and the default model. */
export function threadConfig(launch: Launch, server: string, usersServers: string[]): object {
  const { url, headers } = launch.bridge;
  return {
    features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
    mcp_servers: {
      ...Object.fromEntries(usersServers.map((name) => [name, { enabled: false }])),
      [server]: {
        url,
        http_headers: headers,
        required: true,
        default_tools_approval_mode: "approve",
        omit_tools_from: ["deferred", "code_mode"],
        tool_timeout_sec: CALL_TIMEOUT_MS / 1000,
      },
    },
    web_search: "disabled",
    notify: [],
    tool_output_token_limit: RESULT_TOKENS,
    include_environment_context: false,
    include_permissions_instructions: false,
    "agents.enabled": false,
    "skills.include_instructions": false,
    "tools.update_plan.enabled": false,
    "tools.experimental_request_user_input.enabled": false,
    ...(launch.effort && { model_reasoning_effort: launch.effort }),
    ...endpoint(launch),
  };
}
