import { type AgentOptions, exploreTool, type Model } from "@devflow/agent";
import type { Tool } from "@devflow/core/tool";
import type { Records } from "./records.js";
import { priceGuidance } from "./shared-prompts.js";

export const EXPLORATION_PREFIX = "explored";
const MAX_LINES = 200;

export const EXPLORER_PROMPT: string = `You answer one question about this repository for another agent, within a small budget of calls.
Reply with a short code map: each relevant path:line and symbol with the fact it shows, call chains, and risks. Say what \
you did not find. Only that reply is passed on.`;

interface ExplorerOptions extends Pick<AgentOptions, "tags" | "onEvent"> {
  model: Model;
  records: Records;
  tools(maxLines: number): Tool[];
}

/** Answers a question in a conversation of its own. The answer is kept for later stages. */
export function explorerTool({ records, tools, tags, ...options }: ExplorerOptions): Tool {
  const { artifacts, ledger, budget, maxWaitMs, redact } = records;
  return exploreTool({
    ...options,
    artifacts,
    ledger,
    budget,
    maxWaitMs,
    redact,
    system: `${EXPLORER_PROMPT}\n${priceGuidance(options.model.profile)}`,
    tags: { ...tags, role: "explorer" },
    maxLines: MAX_LINES,
    tools: () => tools(MAX_LINES),
    onSummary: async ({ question, summary }) =>
      void (await artifacts.add(EXPLORATION_PREFIX, `${question.replaceAll("\n", " ")}\n${summary}`)),
  });
}
