import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { describe, expect, test } from "vitest";
import { DEFAULT_BUDGET, NO_USAGE, openLedger } from "../src/index.js";

const model = "anthropic/claude-opus-4-5";
const usage = { ...NO_USAGE, uncached: 1000, cacheRead: 10_000, output: 200 };
const request = { run: "r", stage: "build", role: "developer", model, usage };
const newFile = () => path.join(scratchDir(), "run", "usage.jsonl");

describe("ledger", () => {
  test("totals survive reopening and can be filtered", () => {
    const file = newFile();
    openLedger(file).record(request);
    openLedger(file).record({ ...request, role: "explorer", requests: 3 });
    const ledger = openLedger(file);
    expect(ledger.totals()).toMatchObject({
      requests: 4,
      inputTokens: 22_000,
      cachedTokens: 20_000,
      outputTokens: 400,
    });
    expect(ledger.totals({ role: "explorer" }).cost).toBeCloseTo(0.015);
  });

  test("a torn line costs no later entry, and BOM and CRLF read as clean", () => {
    const file = newFile();
    openLedger(file).record(request);
    appendFileSync(file, '{"version":1,"ti');
    openLedger(file).record(request);
    writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
    expect(openLedger(file).totals().requests).toBe(2);
  });

  test("a newer format and impossible counts are refused", () => {
    const file = path.join(scratchDir({ "usage.jsonl": '{"version":2}\n' }), "usage.jsonl");
    expect(() => openLedger(file)).toThrow(/newer DevFlow/);
    expect(() => openLedger().record({ ...request, usage: { ...usage, output: Number.NaN } })).toThrow(/output/);
  });

  test("an unknown price is unknown until the user gives one", () => {
    const file = newFile();
    const ledger = openLedger(file);
    ledger.record(request);
    ledger.record({ ...request, model: "x/mine" });
    expect(ledger.totals().cost).toBeUndefined();
    expect(ledger.overBudget({ maxCost: 100 })).toMatch(/price of x\/mine is unknown/);
    expect(ledger.overBudget(DEFAULT_BUDGET)).toBeUndefined();
    expect(openLedger(file, { prices: { mine: { input: 1, output: 5 } } }).totals().cost).toBeCloseTo(0.027);
  });

  test("a new model is capped as the dearest of its family, and its cost stays unknown", () => {
    const ledger = openLedger();
    ledger.record({ ...request, model: "openai/gpt-9-luna" });
    expect(ledger.totals().cost).toBeUndefined();
    expect(ledger.overBudget({ maxCost: 0.01 }, { model: "openai/gpt-9-luna", inputTokens: 1 })).toBeUndefined();
    expect(ledger.overBudget({ maxCost: 0.0005 })).toMatch(/\$0.0006 is spent.*estimate.*gpt-5.6-luna/);
  });

  test("a budget counts the request about to be sent", () => {
    const ledger = openLedger();
    ledger.record(request);
    expect(ledger.overBudget({ maxTokens: 12_000 }, { model, inputTokens: 800 })).toBeUndefined();
    expect(ledger.overBudget({ maxTokens: 12_000 }, { model, inputTokens: 801 })).toMatch(/12,000 tokens/);
    expect(ledger.overBudget({ maxCost: 0.02 }, { model, inputTokens: 900 })).toBeUndefined();
    expect(ledger.overBudget({ maxCost: 0.02 }, { model, inputTokens: 1100 })).toMatch(/\$0.02/);
    expect(openLedger().overBudget({ maxCost: 1 }, { model: "x/mine", inputTokens: 1 })).toMatch(/unknown/);
  });
});
