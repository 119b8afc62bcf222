import type { Tool } from "@devflow/core/tool";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import manifest from "../package.json" with { type: "json" };
import { handleToolRequests } from "./tool-requests.js";

/** The tools as an in-process server for the Claude Agent SDK's `mcpServers` option. Make one for each query. */
export function claudeAgentServer(tools: Tool[]): { type: "sdk"; name: string; instance: McpServer } {
  const name = "devflow";
  const instance = new McpServer({ name, version: manifest.version }, { capabilities: { tools: {} } });
  handleToolRequests(instance.server, () => ({ listed: tools, hidden: [] }));
  return { type: "sdk", name, instance };
}
