import { type $ZodType, type output, prettifyError, safeParse, toJSONSchema } from "zod/v4/core";
import { inputError, messageOf } from "./errors.js";

export interface Image {
  /** Such as `image/png`. */
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface ToolResult {
  text: string;
  /** Shown to a model that takes images. */
  images?: Image[];
  isError?: boolean;
  /** What the handler threw, if it did. */
  cause?: unknown;
  /** Ends the agent's work with this value, as an accepted handoff does. */
  finish?: unknown;
}

export interface ToolContext {
  signal?: AbortSignal;
  /** The `_meta` of an MCP call. */
  meta?: Record<string, unknown>;
}

/** Reads may run together. Writes and commands run in order, and a command is skipped after a failed write. */
type ToolEffect = "read" | "write" | "command";

/** A tool is written once and served both in process and over MCP. */
export interface Tool<Schema extends $ZodType = $ZodType> {
  name: string;
  description: string;
  schema: Schema;
  /** What the model is shown, if that is less than `schema` accepts. */
  offeredSchema?: $ZodType | undefined;
  effect: ToolEffect;
  /** Rewrites a call's arguments before the schema checks them, so that the schema can stay a plain object. */
  prepareInput?(input: unknown): unknown;
  handler(input: output<Schema>, context: ToolContext): Promise<ToolResult> | ToolResult;
  /** Forget whatever assumes that the model has seen something. */
  onConversationStart?(): void;
}

/** Gives the handler its input type from the schema. */
export function defineTool<Schema extends $ZodType>(tool: Tool<Schema>): Tool<Schema> {
  // Agent SDKs read this field. Left undefined, they would offer the model a tool without arguments, and say nothing.
  return Object.defineProperty(tool, "inputSchema", {
    configurable: true,
    get(): never {
      const message = `${tool.name} is a DevFlow tool. Pass it through aiSdkTools() or claudeAgentServer(), from @devflow/mcp-server.`;
      throw inputError("unconverted-tool", message);
    },
  });
}

/** The tool's input as JSON Schema, without the keywords that cost tokens on every request and tell a model nothing. */
export function inputJsonSchema(tool: Tool): Record<string, unknown> {
  const { $schema: _, ...schema } = toJSONSchema(tool.offeredSchema ?? tool.schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return schema;
}

/** Validates and runs a call. Bad arguments and thrown errors come back as results that the model can act on. */
export async function callTool(tool: Tool, input: unknown, context: ToolContext = {}): Promise<ToolResult> {
  try {
    const parsed = safeParse(tool.schema, tool.prepareInput ? tool.prepareInput(input) : input);
    if (!parsed.success)
      return { text: `Bad arguments for ${tool.name}:\n${prettifyError(parsed.error)}`, isError: true };
    return await tool.handler(parsed.data, context);
  } catch (error) {
    // Not enumerable, so that it stays out of whatever stores or sends the result.
    return Object.defineProperty({ text: messageOf(error), isError: true }, "cause", { value: error });
  }
}
