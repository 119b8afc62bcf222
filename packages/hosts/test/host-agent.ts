// Runs an agent on a host, inside the network namespace, and prints what happened as JSON.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentOptions, createAgent, exploreTool } from "@devflow/agent";
import { defineTool } from "@devflow/core/tool";
import { openLedger } from "@devflow/ledger/ledger";
import * as z from "zod";
import type { ExecutorOptions } from "../src/executor/executor.js";
import { executors } from "../src/index.js";

export interface Job extends Partial<AgentOptions & Omit<ExecutorOptions, "model">> {
  executor: string;
  hostModel?: string;
  /** Sent one after another. With none, the agent resumes. */
  messages?: string[];
}

const { executor, messages, ...job } = JSON.parse(process.argv[2] ?? "") as Job;
const tool = (name: string, effect: "read" | "write" | "command") =>
  defineTool({
    name,
    description: `A ${effect} tool.`,
    effect,
    schema: z.object({
      id: z.string().default(""),
      fail: z.boolean().optional(),
      lines: z.number().default(0),
      waitMs: z.number().default(0),
    }),
    async handler({ id, fail, lines, waitMs }) {
      appendFileSync("ran.txt", `${name}${id}\n`);
      if (id === "kill") process.kill(process.pid, "SIGKILL");
      await sleep(waitMs);
      const body = Array.from({ length: lines }, (_, line) => `line ${line} of the result\n`).join("");
      return {
        text: `${body}${name}${id} ${fail ? "failed" : "ok"}`,
        isError: fail,
        finish: name === "done" ? id : undefined,
      };
    },
  });

const model = executors
  .find(({ name }) => name === executor)
  .model({ env: process.env, model: job.hostModel, baseUrl: job.baseUrl, effort: job.effort });
const shared = { ledger: openLedger("usage.jsonl"), tags: { run: "r1", stage: "develop", role: "developer" } };
const explore = exploreTool({
  ...shared,
  model,
  system: "You explore.",
  tools: () => [tool("look", "read")],
});
const agent = createAgent({
  ...shared,
  system: "You are a careful engineer.",
  tools: [tool("look", "read"), tool("edit", "write"), tool("run", "command"), tool("done", "command"), explore],
  journal: "journal.jsonl",
  endsWith: "tool",
  onEvent: (event) => event.type === "note" && appendFileSync("notes.txt", `${event.text}\n`),
  ...job,
  model,
});
const outcomes = messages ? [] : [await agent.resume()];
for (const message of messages ?? []) outcomes.push(await agent.send(message));
console.log(JSON.stringify(outcomes));
