import { defineTool } from "@devflow/core/tool";
import { openLedger } from "@devflow/ledger/ledger";
import { dearestRelative, type PriceOverrides } from "@devflow/ledger/prices";
import { inputTokensOf } from "@devflow/ledger/usage";
import * as z from "zod";
import { createAgent } from "./loop/agent.js";
import { type Model, ModelError, type ModelReply } from "./model/model.js";

interface Finding {
  name: "connection" | "tools" | "usage" | "caching" | "price";
  status: "ok" | "warn" | "fail";
  detail: string;
}

/** Some models cache nothing under 4,096 tokens. */
const FILLER = Array.from({ length: 520 }, (_, n) => `Line ${n} only fills the cache.`).join("\n");
const SYSTEM = `Call the ping tool once, then answer with one word. Ignore what follows.\n${FILLER}`;

const ping = defineTool({
  name: "ping",
  description: "Answers pong.",
  effect: "read",
  schema: z.object({}),
  handler: () => ({ text: "pong" }),
});

const finding = (
  name: Finding["name"],
  isRight: unknown,
  right: string,
  status: Finding["status"],
  wrong: string,
): Finding => (isRight ? { name, status: "ok", detail: right } : { name, status, detail: wrong });

/** Makes two small requests, and says whether tools, usage counts, caching and the price work with this model. */
export async function probeModel(model: Model, prices?: PriceOverrides): Promise<Finding[]> {
  const ledger = openLedger(undefined, { prices });
  const replies: ModelReply[] = [];
  const watched: Model = Object.create(model);
  watched.reply = async (request) => {
    const reply = await model.reply(request).catch((error: unknown) => {
      // Only a retry that leaves a setting out is worth the user's wait.
      const isFinal = error instanceof ModelError && error.details.retryAfterMs !== 0;
      throw isFinal ? new ModelError("refused", error.message, error.details) : error;
    });
    replies.push(reply);
    return reply;
  };
  const agent = createAgent({
    model: watched,
    system: SYSTEM,
    tools: [ping],
    ledger,
    endsWith: "tool",
    maxRequests: 2,
    rollover: false,
  });
  const outcome = await agent.send("Call ping.");
  const [first, second] = replies;
  if (!first || !second) {
    return [
      { name: "connection", status: "fail", detail: outcome.status === "stopped" ? outcome.message : "No reply." },
    ];
  }

  const called = first.content.some(
    (part) => part.type === "tool-call" && part.toolName === ping.name && !part.malformed,
  );
  const input = second.usage ? inputTokensOf(second.usage) : 0;
  const cached = second.usage?.cacheRead;
  const { cost } = ledger.totals();
  const source = second.cost === undefined ? "at the known price" : "as the provider reports";
  const relative = cost === undefined ? dearestRelative(model.id)?.model : undefined;
  const cap = relative ? `A cost limit uses an estimate, the price of ${relative}.` : "A cost limit cannot be kept.";
  return [
    { name: "connection", status: "ok", detail: `${model.id} answers.` },
    finding(
      "tools",
      called,
      "It called a tool and took the result.",
      "fail",
      "It did not call the tool. The model or its server may not support tool calls.",
    ),
    finding(
      "usage",
      input,
      `${input} input tokens were reported.`,
      "warn",
      "No usage is reported, so tokens are estimated.",
    ),
    finding(
      "caching",
      cached,
      `The second request read ${cached} tokens from the cache.`,
      "warn",
      "The second request read nothing from a cache, so long conversations may cost far more.",
    ),
    finding(
      "price",
      cost !== undefined,
      `Both requests cost $${cost?.toFixed(4)}, ${source}.`,
      "warn",
      `The price is unknown. ${cap} Set it under "prices".`,
    ),
  ];
}
