import { callTool, inputJsonSchema, type Tool } from "@devflow/core/tool";

/** The AI SDK takes any Standard Schema, so this package need not depend on it. */
interface StandardSchema {
  "~standard": {
    version: 1;
    vendor: string;
    validate(value: unknown): { value: unknown };
    jsonSchema: Record<"input" | "output", () => Record<string, unknown>>;
  };
}

interface AiSdkTool {
  description: string;
  inputSchema: StandardSchema;
  execute(input: unknown, options: { abortSignal?: AbortSignal | undefined }): Promise<string>;
}

/** The tools as the AI SDK's `tools` option. */
export function aiSdkTools(tools: Tool[]): Record<string, AiSdkTool> {
  // The SDK starts all the calls of a reply at once, but a model expects each to see what the earlier ones wrote.
  let lastWrite: Promise<unknown> = Promise.resolve();
  const convert = (tool: Tool): AiSdkTool => ({
    description: tool.description,
    inputSchema: uncheckedSchema(tool),
    async execute(input, { abortSignal: signal }): Promise<string> {
      const result = lastWrite.then(() => callTool(tool, input, signal && { signal }));
      if (tool.effect !== "read") lastWrite = result;
      const { text, isError } = await result;
      if (isError) throw new Error(text);
      return text;
    },
  });
  return Object.fromEntries(tools.map((tool) => [tool.name, convert(tool)]));
}

/** `callTool` checks the input, and words its refusal for the model. */
function uncheckedSchema(tool: Tool): StandardSchema {
  const describe = (): Record<string, unknown> => inputJsonSchema(tool);
  const jsonSchema = { input: describe, output: describe };
  return { "~standard": { version: 1, vendor: "devflow", validate: (value) => ({ value }), jsonSchema } };
}
