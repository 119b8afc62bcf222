import { estimateTokens } from "@devflow/core/tokens";
import type { ModelRequest, Reply } from "@devflow/testkit/model-server";
import { expect, test } from "vitest";
import { type AgentOptions, exploreTool } from "../src/index.js";
import type { ExploreOptions } from "../src/tools/explore.js";
import { call, calls, DONE, lastText, sampleTools, setUp, toolTexts } from "./setup.js";

const ASK = calls(call("explore", { question: "Where is the cache?" }));

async function withExplorer(explorer: (request: ModelRequest) => Reply, limits: Partial<ExploreOptions> = {}) {
  const isExplorer = ({ system }: ModelRequest) => system === "Explore.";
  const setup = await setUp((request) => (isExplorer(request) ? explorer(request) : request.turn ? DONE : ASK));
  const { model, ledger, tags, artifacts, tools, log, requests } = setup;
  const open = ({ budget }: Partial<AgentOptions> = {}) => {
    const explore = exploreTool({
      ...{ model, ledger, artifacts, budget, system: "Explore.", tags: { ...tags, role: "explorer" } },
      tools: () => sampleTools(log).slice(0, 1),
      ...limits,
    });
    return setup.reopen({ tools: [...tools, explore], budget });
  };
  return {
    ...setup,
    open,
    ofExplorer: () => requests.filter(isExplorer),
    ofParent: () => requests.filter((request) => !isExplorer(request)),
  };
}

const looksThrice = ({ turn }: ModelRequest) =>
  turn < 3 ? calls(call("look", { id: String(turn), size: 100 })) : { text: "In cache.ts:12." };

test("only the summary returns, and the explorer's requests are in the ledger", async () => {
  const summaries: object[] = [];
  const seen = new Set<string>();
  const { open, ofParent, ledger } = await withExplorer(looksThrice, {
    onSummary: (one) => void summaries.push(one),
    onEvent: ({ type }) => void seen.add(type),
  });
  await open().send("Do it.");
  expect(lastText(ofParent()[1])).toBe("In cache.ts:12.");
  expect(ofParent()[1]?.raw).not.toContain("some line");
  expect(summaries).toEqual([{ question: "Where is the cache?", summary: "In cache.ts:12." }]);
  expect([...seen]).toEqual(["request", "response", "tool-call", "tool-result"]);
  expect(ledger.totals({ role: "explorer" }).requests).toBe(4);
});

test("a spent budget inside it pauses the caller, and resume repeats nothing", async () => {
  const { open, ofExplorer, ofParent, log } = await withExplorer(looksThrice);
  expect(await open({ budget: { maxTokens: 1500 } }).send("Do it.")).toMatchObject({ reason: "budget" });
  expect(ofExplorer().length).toBeGreaterThan(0);
  expect(ofExplorer().length).toBeLessThan(4);
  expect(await open().resume()).toMatchObject({ status: "finished" });
  expect([ofExplorer().length, ofParent().length]).toEqual([4, 2]);
  expect(log.filter((step) => step.startsWith("look"))).toEqual(["look0", "look1", "look2"]);
});

test("calls past the limit are refused, and an explorer that insists fails without stopping its caller", async () => {
  const { open, log, ofExplorer, ofParent } = await withExplorer(() => calls(call("look"), call("look")), {
    maxCalls: 3,
  });
  expect(await open().send("Do it.")).toMatchObject({ status: "finished" });
  expect(log.filter((step) => step === "look")).toHaveLength(3);
  expect(toolTexts(ofExplorer()[2])?.[3]).toContain("all 3 calls are used");
  expect(ofExplorer()).toHaveLength(6);
  expect(lastText(ofParent()[1])).toContain("The exploration failed");
});

test("lines and the summary's size are enforced", async () => {
  const verbose = ({ turn }: ModelRequest) =>
    turn ? { text: "很长 ".repeat(900) } : calls(call("look", { size: 100 }));
  const { open, ofExplorer, ofParent } = await withExplorer(verbose, { maxLines: 10, maxSummaryTokens: 100 });
  await open().send("Do it.");
  expect(lastText(ofExplorer()[1]).split("\n")).toHaveLength(11);
  expect(estimateTokens(lastText(ofParent()[1]))).toBeLessThanOrEqual(100);
  expect(lastText(ofParent()[1])).toMatch(/artifact exploration-\w+\.txt/);
});

test("it cannot be given a tool that writes", async () => {
  const { open, ofExplorer, ofParent } = await withExplorer(looksThrice, { tools: sampleTools });
  await open().send("Do it.");
  expect(ofExplorer()).toEqual([]);
  expect(lastText(ofParent()[1])).toBe("An explorer only reads, so it cannot have edit.");
});
