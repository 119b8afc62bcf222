import { readFileSync } from "node:fs";
import { type AgentOptions, createAgent, replayModel, resolveModel } from "@devflow/agent";
import { defineTool } from "@devflow/core/tool";
import { openLedger } from "@devflow/ledger/ledger";
import * as z from "zod";

export const ROUND_TOKENS = 1000;
export const SYSTEM = "You are a careful engineer.";
/** Source code, as it has the quotes and line breaks that JSON must escape. */
export const RESULT: string = readFileSync(new URL(import.meta.url), "utf8")
  .repeat(9)
  .slice(0, ROUND_TOKENS * 4);

function optionsFor(dir: string, result: string): Omit<AgentOptions, "model"> {
  const handler = (): { text: string } => ({ text: result });
  return {
    system: SYSTEM,
    tools: [defineTool({ name: "look", description: "Look.", effect: "read", schema: z.object({}), handler })],
    ledger: openLedger(`${dir}/usage.jsonl`),
    tags: { run: "bench", stage: "bench", role: "bench" },
    journal: `${dir}/journal.jsonl`,
    budget: {},
    endsWith: "tool",
    // The policy runs on every request, but never rolls over.
    rollover: { threshold: Number.POSITIVE_INFINITY },
  };
}

/** Fills a journal in `dir` with rounds of a thousand tokens. */
export async function writeConversation(dir: string, rounds: number): Promise<void> {
  const model = replayModel({
    replies: Array.from({ length: rounds }, (_, round) => ({ calls: [{ name: "look", arguments: { round } }] })),
  });
  await createAgent({ ...optionsFor(dir, RESULT), model, rollover: false, maxRequests: rounds }).send("Look around.");
}

/** Opens that journal. Each call of the result makes one request and runs its tool. */
export function openConversation(dir: string, name: string, baseUrl: string): () => Promise<void> {
  const env = { ANTHROPIC_API_KEY: "dummy", OPENAI_API_KEY: "dummy" };
  const model = resolveModel({ model: name, baseUrl, env, prices: { [name]: { window: 100_000_000 } } });
  const agent = createAgent({ ...optionsFor(dir, "ok"), model, maxRequests: 1 });
  return async () => {
    const outcome = await agent.resume();
    if (outcome.status !== "stopped" || outcome.reason !== "limit") throw new Error(JSON.stringify(outcome));
  };
}
