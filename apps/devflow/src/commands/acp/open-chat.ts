import type { McpServer } from "@agentclientprotocol/sdk";
import { codeOf, messageOf } from "@devflow/core/errors";
import { type Chat, type ChatOptions, type Config, createChat } from "@devflow/harness";

function withServers(config: Config, servers: Config["mcpServers"] = {}): Config {
  const solo = config.roles?.solo;
  const names = new Set([...(solo?.mcpServers ?? []), ...Object.keys(servers)]);
  return {
    ...config,
    mcpServers: { ...config.mcpServers, ...servers },
    roles: { ...config.roles, solo: { ...solo, mcpServers: [...names] } },
  };
}

/** An editor passes on all of its MCP servers, so one that does not work is left out and the chat still opens. */
export async function openChat(
  options: ChatOptions,
  servers: McpServer[],
  warn: (text: string) => void,
): Promise<Chat> {
  const usable = servers.filter((server) => "command" in server);
  for (const { name } of servers.filter((server) => !("command" in server)))
    warn(`The MCP server "${name}" is left out: only stdio servers are supported.`);
  const entries = usable.map(({ name, command, args, env }) => [
    name,
    { command, args, env: Object.fromEntries(env.map((variable) => [variable.name, variable.value])) },
  ]);
  try {
    return await createChat({ ...options, config: withServers(options.config ?? {}, Object.fromEntries(entries)) });
  } catch (error) {
    const rest = usable.filter(({ name }) => !messageOf(error).includes(`"${name}"`));
    if (codeOf(error) !== "mcp-server" || rest.length === usable.length) throw error;
    warn(messageOf(error));
    return openChat(options, rest, warn);
  }
}
