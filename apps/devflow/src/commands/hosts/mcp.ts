import type { Locator } from "@devflow/batch-edit";
import { hostGuard, hostReadGuard } from "@devflow/batch-edit/host-rules";
import { type CodeMap, createCodeMap, editLocator, readTool, SeenLines, searchTool } from "@devflow/code-map";
import { devflowHome } from "@devflow/core/home";
import { resolveLinks } from "@devflow/core/paths";
import type { Tool } from "@devflow/core/tool";
import { Callers, hookTool, requirePermit } from "@devflow/hook-cli";
import { HOOK_OPTIONS } from "@devflow/hosts/hook";
import { readingAdvice } from "@devflow/ledger/guidance";
import { serveStdio, type ToolCall } from "@devflow/mcp-server";
import { optionalPlugins } from "./optional-plugins.js";

/** Hosts allow these by name, so a plugin must not take one. */
const OWN_TOOLS = ["replace_batch", "read", "search", "hook"];
/** A longer file gives its outline. */
const LARGE_LINES = 250;
const SEARCH_TOKENS = 1200;

/** A host may drop text from its context unannounced, so no line is left out for having been shown before. */
class NumberedLines extends SeenLines {
  override stateOf(): undefined {
    return undefined;
  }
}

interface McpOptions {
  hooked?: boolean;
  allow?: string[];
}

export async function mcpCommand(roots: string[], { hooked, allow }: McpOptions): Promise<void> {
  const dir = process.cwd();
  const { validators, languages, backends, rules, filters, tools = [], hosts = [] } = await optionalPlugins(dir);
  const pluginTools = tools.filter(({ name }, at) => {
    const isFree = !OWN_TOOLS.includes(name) && tools.findIndex((tool) => tool.name === name) === at;
    if (!isFree) console.error(`devflow: a plugin's tool "${name}" is not served, as that name is taken.`);
    return isFree;
  });
  const maps = new Map<string, CodeMap>();
  const mapOf = (root: string): CodeMap => {
    const options = { root, languages, backend: backends?.[0], guard: hostReadGuard(dir) };
    const map = maps.get(root) ?? createCodeMap({ ...options, cacheDir: devflowHome("code-map") });
    maps.set(root, map);
    return map;
  };
  // No call names its model, so this goes by typical prices.
  const advice = hooked ? readingAdvice({}) : "";
  // Where a host's agents cannot be told apart, one agent's read says nothing about what another has seen.
  const mapTools = ([root]: string[]): Tool[] =>
    root ? [readTool(mapOf(root), { pointers: false }), searchTool(mapOf(root), { advice })] : [];

  const callers = new Callers();
  // The hook judges a relative path from the folder in which the host started.
  const isStartFolder = (root: string): boolean =>
    resolveLinks(root) === resolveLinks(process.env.CLAUDE_PROJECT_DIR || dir);
  const perAgent = {
    client: "claude-code",
    callerOf: ({ meta }: ToolCall, root: string) => (isStartFolder(root) ? callers.claim(meta, root) : undefined),
    equip(root: string): { tools: Tool[]; locator: Locator } {
      const [map, seen] = [mapOf(root), new NumberedLines()];
      const tools = [
        readTool(map, { seen, largeLines: LARGE_LINES }),
        searchTool(map, { seen, maxTokens: SEARCH_TOKENS, advice }),
      ];
      return { tools, locator: editLocator(map, { languages, seen }) };
    },
  };

  async function whyRefuse({ name, meta }: ToolCall): Promise<string | undefined> {
    if (name === "hook") return undefined;
    const tool = pluginTools.find((each) => each.name === name);
    // A plugin that does not say what its tool does is taken to run commands.
    const call = {
      tool: name,
      meta,
      folders: roots.length > 0 ? roots : [dir],
      pluginEffect: tool && (tool.effect ?? "command"),
    };
    const { hosts: builtIn } = await import("@devflow/hosts");
    const reason = [...hosts, ...builtIn].map((host) => host.whyRefuse?.(call)).find(Boolean);
    return reason && `${reason}, so this tool is off. Use your own tools.`;
  }

  await serveStdio({
    roots,
    allow,
    validators,
    guard: hostGuard(dir),
    locator: ([root]) => (root ? editLocator(mapOf(root), { languages }) : undefined),
    tools: (folders) => [...mapTools(folders), ...pluginTools],
    perAgent: hooked ? perAgent : undefined,
    hiddenTools: ([root = dir], diffOf) => [
      hookTool({
        ...HOOK_OPTIONS,
        callers,
        folding: { rules, filters },
        preview: (input, payload) => diffOf(input, isStartFolder(root) ? callers.of(payload, root) : undefined),
      }),
    ],
    approve: async (call) => (await whyRefuse(call)) ?? (hooked ? requirePermit(call) : undefined),
  });
}
