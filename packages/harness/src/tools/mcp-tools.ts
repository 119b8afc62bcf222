// The user's own MCP servers, as tools for a role.
import { inputError, messageOf } from "@devflow/core/errors";
import { defineTool, type Image, type Tool } from "@devflow/core/tool";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import type { Config } from "../state/config.js";
import { MAX_IMAGES, toImage } from "./images.js";

type McpServer = NonNullable<Config["mcpServers"]>[string];

export interface McpConnection {
  tools: Tool[];
  close(): Promise<void>;
}

function partText(part: CallToolResult["content"][number]): string {
  if (part.type === "text") return part.text;
  if (part.type === "resource_link") return `[resource ${part.uri}] ${part.description ?? part.name}`;
  if (part.type !== "resource") return `[${part.type}]`;
  return `[resource ${part.resource.uri}]${"text" in part.resource ? `\n${part.resource.text}` : ""}`;
}

/** One that no model would take stays a mark in the text. */
function usableImage(part: CallToolResult["content"][number]): Image[] {
  try {
    return part.type === "image" ? [toImage(Buffer.from(part.data, "base64"), "It")] : [];
  } catch {
    return [];
  }
}

function toTool(server: string, client: Client, { name, description = "", inputSchema, annotations }: McpTool): Tool {
  return defineTool({
    name: `${server}_${name}`.replaceAll(/[^\w-]/g, "_").slice(0, 64),
    description,
    effect: annotations?.readOnlyHint ? "read" : "command",
    // The server validates its own input; the model is shown the server's schema.
    schema: z.looseObject({}).meta({ ...inputSchema }),
    async handler(input, { signal }) {
      const { content, structuredContent, isError } = (await client.callTool({ name, arguments: input }, undefined, {
        signal,
      })) as CallToolResult;
      const text = content.map(partText).join("\n") || (JSON.stringify(structuredContent) ?? "");
      return { text, images: content.flatMap(usableImage).slice(0, MAX_IMAGES), isError };
    },
  });
}

/** Starts a server in the user's checkout. It gets only the SDK's few safe variables and its own `env`. */
export async function connectMcpServer(name: string, server: McpServer, cwd: string): Promise<McpConnection> {
  const client = new Client({ name: "devflow", version: "1" });
  try {
    await client.connect(new StdioClientTransport({ ...server, cwd, stderr: "ignore" }));
    const tools: Tool[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor });
      tools.push(...page.tools.map((tool) => toTool(name, client, tool)));
      cursor = page.nextCursor;
    } while (cursor);
    return { tools, close: () => client.close() };
  } catch (error) {
    await client.close();
    throw inputError("mcp-server", `The MCP server "${name}" did not start: ${messageOf(error)}`, error);
  }
}
