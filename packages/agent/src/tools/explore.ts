import { inputError } from "@devflow/core/errors";
import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { defineTool, type Tool, type ToolContext, type ToolResult } from "@devflow/core/tool";
import * as z from "zod";
import { createAgent } from "../loop/agent.js";
import type { AgentOptions } from "../loop/options.js";
import type { PausedResult } from "../loop/stop.js";

export interface ExploreOptions
  extends Omit<AgentOptions, "tools" | "journal" | "endsWith" | "rollover" | "maxRequests" | "maxToolCalls"> {
  /** Makes read-only tools for one exploration. Explorers run side by side, and tools remember what they have shown. */
  tools: () => Tool[];
  maxCalls?: number;
  /** For each file or query that a call names. */
  maxLines?: number;
  maxSummaryTokens?: number;
  onSummary?: (exploration: { question: string; summary: string }) => Promise<void> | void;
}

function withLineLimit(tool: Tool, maxLines: number): Tool {
  if (tool.effect !== "read")
    throw inputError("explorer-tool", `An explorer only reads, so it cannot have ${tool.name}.`);
  return {
    ...tool,
    onConversationStart: () => tool.onConversationStart?.(),
    async handler(input, context): Promise<ToolResult> {
      const result = await tool.handler(input, context);
      const targets = Object.values(input as object).find(Array.isArray)?.length || 1;
      const lines = result.text.split("\n");
      if (lines.length <= maxLines * targets) return result;
      tool.onConversationStart?.();
      const shown = lines.slice(0, maxLines * targets).join("\n");
      return { ...result, text: `${shown}\n[Cut: ${maxLines} lines each is the limit. Ask for a narrower range.]` };
    },
  };
}

/** Beside the caller's journal and named for the call, so that a resumed caller finds the same exploration. */
function journalFor({ meta }: ToolContext): string | undefined {
  if (typeof meta?.journal !== "string") return undefined;
  return `${meta.journal.replace(/\.jsonl$/, "")}.explore-${meta.call}.jsonl`;
}

/** Answers a question in a short-lived, read-only conversation. Only its summary enters the caller's context. */
export function exploreTool(options: ExploreOptions): Tool {
  const { maxCalls = 15, maxLines = 200, maxSummaryTokens = 500, onSummary, ...shared } = options;
  const limits = `You have ${maxCalls} tool calls. Then reply with the answer in under ${maxSummaryTokens >> 1} words.`;

  async function explore(question: string, context: ToolContext): Promise<ToolResult | PausedResult> {
    const { signal } = context;
    const explorer = createAgent({
      ...shared,
      tools: options.tools().map((tool) => withLineLimit(tool, maxLines)),
      journal: journalFor(context),
      endsWith: "text",
      // Its prose is for the caller's model, not for whoever watches the caller's reply.
      onEvent: (event) => event.type === "text" || options.onEvent?.(event),
      rollover: false,
      maxToolCalls: maxCalls,
    });
    const outcome = await (explorer.started
      ? explorer.resume({ signal })
      : explorer.send(question, { context: limits, signal }));
    if (outcome.status === "stopped") {
      const failed = { text: `The exploration failed. ${outcome.message}`, isError: true };
      return ["protocol", "no-progress", "limit"].includes(outcome.reason) ? failed : { ...failed, pause: outcome };
    }
    const summary = await fit(outcome.status === "replied" ? outcome.text : JSON.stringify(outcome.value));
    await onSummary?.({ question, summary });
    return { text: summary };
  }

  /** Cutting is free, and asking for a shorter answer would cost a request. */
  async function fit(answer: string): Promise<string> {
    if (estimateTokens(answer) <= maxSummaryTokens) return answer;
    const stored = await options.artifacts?.add("exploration", answer);
    const notice = `\n[Cut${stored ? `: the rest is in artifact ${stored.name}` : ""}.]`;
    return clipToTokens(answer, maxSummaryTokens - estimateTokens(notice)) + notice;
  }

  return defineTool({
    name: "explore",
    description: "Have a read-only helper answer a broad question about the code. Only its short summary returns.",
    effect: "read",
    schema: z.object({ question: z.string().min(1) }),
    handler: ({ question }, context) => explore(question, context),
  });
}
