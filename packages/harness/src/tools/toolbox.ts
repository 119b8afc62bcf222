import { type AgentOptions, recallTool, writeArtifactTool } from "@devflow/agent";
import { type BatchEditor, replaceBatchTool, writeFileTool } from "@devflow/batch-edit";
import { readTool, type SeenLines, searchTool } from "@devflow/code-map";
import type { Tool, ToolContext } from "@devflow/core/tool";
import type { Code } from "./code.js";
import { explorerTool } from "./explorer.js";
import type { McpServers } from "./mcp-servers.js";
import type { ModelFor } from "./models.js";
import type { Records } from "./records.js";
import { allowingRepeat } from "./repeated-batch.js";
import type { Shells } from "./shells.js";

export const ABILITIES = ["read", "explore", "edit", "shell", "report"] as const;
export type Ability = (typeof ABILITIES)[number];

export interface ToolParts {
  code: Code;
  shells: Shells;
  servers: McpServers;
  records: Records;
  modelFor: ModelFor;
  pluginTools: Tool[];
  levers: boolean;
}

/** A run's conversations are short, so the round that picks from an outline or narrows a search costs less than it does in a host. */
const LARGE_LINES = 250;
const SEARCH_TOKENS = 1000;

function readingTools(
  { code, levers }: ToolParts,
  { maxLines, seen, advice }: { maxLines?: number | undefined; seen?: SeenLines | undefined; advice?: string },
): Tool[] {
  if (seen)
    return [
      readTool(code.map, { maxLines, largeLines: LARGE_LINES, seen }),
      searchTool(code.map, { seen, advice, maxTokens: SEARCH_TOKENS }),
    ].map((tool) => clearing(seen, tool));
  const read = readTool(code.map, { maxLines });
  const forgetful: Tool = {
    ...read,
    handler(input, context): ReturnType<Tool["handler"]> {
      read.onConversationStart?.();
      return read.handler(input, context);
    },
  };
  return [levers ? read : forgetful, searchTool(code.map)];
}

/** The agent resets a tool at a rollover and when it cuts the tool's result. Its first reset comes after the preloads. */
function clearing(seen: SeenLines, tool: Tool): Tool {
  let hasStarted = false;
  return {
    ...tool,
    handler(input, context): ReturnType<Tool["handler"]> {
      hasStarted = true;
      return tool.handler(input, context);
    },
    onConversationStart(): void {
      if (hasStarted) seen.clear();
      hasStarted = true;
      tool.onConversationStart?.();
    },
  };
}

interface ToolboxOptions extends Pick<AgentOptions, "tags" | "onEvent"> {
  abilities: Ability[];
  isFocused?: boolean;
  editor: BatchEditor;
  /** The lines that this conversation holds. The editor checks line numbers against them. */
  seen?: SeenLines | undefined;
  /** What to read, for the end of the first search's answer. */
  advice: string;
  /** Runs the project's checks, for a batch that asks for them. */
  runChecks(context?: ToolContext): Promise<string>;
  /** Adds to what the role's own `read` opens. */
  widen(read: Tool): Tool;
  shell(): Tool;
}

/** A role has exactly the tools of its abilities: what it is not given, it cannot do. */
export async function createTools(parts: ToolParts, options: ToolboxOptions): Promise<Tool[]> {
  const { abilities, editor, seen, advice, runChecks, widen, shell, tags, onEvent } = options;
  const { servers, records, modelFor, pluginTools } = parts;
  if (options.isFocused) return readingTools(parts, { seen }).filter(({ name }) => name === "read");
  const explorerServers = abilities.includes("explore") ? await servers.toolsFor("explorer") : [];
  const isRead = (tool: Tool): boolean => tool.effect === "read";
  const byAbility: Record<Ability, () => Tool[]> = {
    read: () => [
      ...readingTools(parts, { seen, advice }).map((tool) => (tool.name === "read" ? widen(tool) : tool)),
      recallTool(records.artifacts),
      ...pluginTools.filter(isRead),
    ],
    explore: () => [
      explorerTool({
        records,
        tags,
        onEvent,
        model: modelFor("explorer"),
        tools: (maxLines) => [...readingTools(parts, { maxLines }), ...explorerServers.filter(isRead)],
      }),
    ],
    edit: () => [
      allowingRepeat(replaceBatchTool(editor, { afterCommit: runChecks, blocks: seen !== undefined })),
      writeFileTool(editor),
      ...pluginTools.filter((tool) => !isRead(tool)),
    ],
    shell: () => [shell()],
    report: () => [writeArtifactTool(records.artifacts)],
  };
  return abilities.flatMap((ability) => byAbility[ability]());
}
