import { messageOf } from "@devflow/core/errors";
import { callTool, inputJsonSchema, type Tool, type ToolResult } from "@devflow/core/tool";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool as McpTool,
} from "@modelcontextprotocol/sdk/types.js";
import { isReadOnlyCall } from "./client-sandbox.js";

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  /** The request's `_meta`. */
  meta: Record<string, unknown>;
}

export interface Toolbox {
  listed: Tool[];
  hidden: Tool[];
  /** The listed tools as they answer this call, if that depends on the caller. */
  toolsFor?(call: ToolCall): Tool[];
}

/** Sees each call before its tool does. A reason, or a throw, refuses the call. */
export type Approver = (call: ToolCall) => string | undefined | Promise<string | undefined>;

/** Makes the server list and run the tools. */
export function handleToolRequests(
  server: Server,
  currentToolbox: () => Toolbox | Promise<Toolbox>,
  approve?: Approver,
): void {
  async function whyNotRun(tool: Tool, call: ToolCall): Promise<string | undefined> {
    const sandboxed = tool.effect !== "read" && isReadOnlyCall(call.meta);
    return sandboxed ? "Nothing changed. The client's sandbox is read-only." : approve?.(call);
  }

  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await currentToolbox()).listed.map(describeTool),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const { listed, hidden, toolsFor } = await currentToolbox();
    const call = { name: params.name, input: params.arguments ?? {}, meta: params._meta ?? {} };
    const isCalled = ({ name }: Tool): boolean => name === call.name;
    const tool = hidden.find(isCalled) ?? (toolsFor?.(call) ?? listed).find(isCalled);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool named ${params.name}.`);
    const refusal = await whyNotRun(tool, call).catch(messageOf);
    const { text, isError }: ToolResult =
      refusal === undefined
        ? await callTool(tool, call.input, { signal, meta: call.meta })
        : { text: refusal, isError: true };
    // Text only: given structuredContent, Claude Code shows the model that instead.
    return { content: [{ type: "text", text }], ...(isError && { isError }) };
  });
}

function describeTool(tool: Tool): McpTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: inputJsonSchema(tool) as McpTool["inputSchema"],
    annotations: {
      readOnlyHint: tool.effect === "read",
      ...(tool.effect !== "read" && { destructiveHint: true }),
      openWorldHint: tool.effect === "command",
    },
    // Otherwise Claude Code hides the tool behind a search, which costs a round.
    _meta: { "anthropic/alwaysLoad": true },
  };
}
