import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { isDeepStrictEqual } from "node:util";
import type { ToolSpec } from "@devflow/agent/custom-model";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { type Launch, RESULT_TOKENS, SERVER } from "./driver.js";

export interface Answer {
  name: string;
  input: unknown;
  text: string;
  isError: boolean;
}

export interface Bridge {
  address: Launch["bridge"];
  /** Gives the host its results, which lets it make its next request. */
  release(answers: Answer[]): void;
  /** Released results that the host has not asked for. */
  readonly unclaimed: readonly Answer[];
  close(): void;
}

/**
 * An MCP server on loopback that lists the agent's tools and runs none of them. The agent runs a reply's calls itself,
 * in its own order; the host's calls only wait here for those results.
 */
export async function openBridge(tools: ToolSpec[]): Promise<Bridge> {
  const authorization = `Bearer ${randomBytes(32).toString("hex")}`;
  const unclaimed: Answer[] = [];
  const waiting: (() => void)[] = [];

  async function claim(name: string, input: unknown): Promise<Answer> {
    for (;;) {
      // Hosts reorder calls, and not all of them pass on the call's id.
      const named = unclaimed.filter((answer) => answer.name === name);
      const answer = named.find((candidate) => isDeepStrictEqual(candidate.input, input)) ?? named[0];
      if (answer) {
        unclaimed.splice(unclaimed.indexOf(answer), 1);
        return answer;
      }
      await new Promise<void>((resolve) => waiting.push(resolve));
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const given = Buffer.from(request.headers.authorization ?? "");
    const allowed = given.length === authorization.length && timingSafeEqual(given, Buffer.from(authorization));
    if (!allowed || request.method !== "POST") return void response.writeHead(allowed ? 405 : 401).end();
    const server = new Server({ name: SERVER, version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describe) }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      const { text, isError } = await claim(params.name, params.arguments ?? {});
      return { content: [{ type: "text", text }], isError };
    });
    const transport = new StreamableHTTPServerTransport();
    response.once("close", () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }

  const listener = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  listener.on("connection", (socket) => socket.unref());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.unref().address() as AddressInfo;
  return {
    address: { url: `http://127.0.0.1:${port}/mcp`, headers: { Authorization: authorization } },
    unclaimed,
    release(answers): void {
      unclaimed.push(...answers);
      for (const wake of waiting.splice(0)) wake();
    },
    close: () => listener.close().closeAllConnections(),
  };
}

function describe({ name, description, schema }: ToolSpec): Tool {
  const _meta = { "anthropic/maxResultSizeChars": RESULT_TOKENS * 4 };
  return { name, description, inputSchema: schema as Tool["inputSchema"], _meta };
}
