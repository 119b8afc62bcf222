import type { Tool } from "@devflow/core/tool";
import type { Config } from "../state/config.js";
import type { McpConnection } from "./mcp-tools.js";

export interface McpServers {
  toolsFor(role: string): Promise<Tool[]>;
  close(): Promise<unknown>;
}

/** Each server starts in the user's checkout when a role first needs it. */
export function openMcpServers({ roles, mcpServers = {} }: Config, root: string): McpServers {
  const started = new Map<string, Promise<McpConnection>>();
  return {
    async toolsFor(role): Promise<Tool[]> {
      const given = Object.entries(mcpServers).filter(([name]) => roles?.[role]?.mcpServers?.includes(name));
      const connections = given.map(([name, server]) => {
        const connection =
          started.get(name) ?? import("./mcp-tools.js").then((module) => module.connectMcpServer(name, server, root));
        started.set(name, connection);
        return connection;
      });
      return (await Promise.all(connections)).flatMap(({ tools }) => tools);
    },
    close: () => Promise.allSettled([...started.values()].map(async (connection) => (await connection).close())),
  };
}
