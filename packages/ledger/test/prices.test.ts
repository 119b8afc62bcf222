import { describe, expect, test } from "vitest";
import { costOf, modelProfile, NO_USAGE, priceOf } from "../src/index.js";

describe("prices", () => {
  test("cache writes are priced by lifetime", () => {
    const price = priceOf("anthropic/claude-opus-4-5-20251101");
    expect(price).toEqual({ input: 5, cacheRead: 0.5, cacheWrite5m: 6.25, cacheWrite1h: 10, output: 25 });
    expect(
      costOf({ ...NO_USAGE, cacheWrite5m: 1e5, cacheWrite1h: 1e5, output: 1e4, reasoning: 5e3 }, price),
    ).toBeCloseTo(1.875);
  });

  test("a long request is priced whole at its tier, and a sum of short ones is not", () => {
    const price = priceOf("anthropic/claude-sonnet-4-5");
    expect(costOf({ ...NO_USAGE, uncached: 200_000 }, price)).toBeCloseTo(0.6);
    expect(costOf({ ...NO_USAGE, uncached: 300_000 }, price)).toBeCloseTo(1.8);
    expect(costOf({ ...NO_USAGE, uncached: 300_000 }, price, 3)).toBeCloseTo(0.9);
  });

  test.each(["anthropic/mock", "openai-compatible/my-model", "", "/", "constructor"])("%j has no price", (model) => {
    expect(priceOf(model)).toBeUndefined();
  });

  test("a host's model has its maker's price", () => {
    expect(priceOf("codebuddy/claude-opus-4-5")).toEqual(priceOf("anthropic/claude-opus-4-5"));
  });

  test.each([
    ["anthropic/claude-opus-5-6[1m]", 4],
    ["bedrock/global.anthropic.claude-sonnet-5-6", 2],
    ["openrouter/anthropic/claude-sonnet-5.6", 2],
    ["openai-compatible/anthropic/claude-sonnet-5.5", 2],
    ["openai/gpt-6.3-astra", 8],
  ])("%s costs $%d for its input, and has a long window", (model, input) => {
    expect(modelProfile(model)).toMatchObject({ price: { input }, window: expect.toSatisfy((size) => size > 900_000) });
  });

  test("overrides change single rates, or price an unlisted model", () => {
    expect(priceOf("anthropic/claude-opus-4-5", { "Claude-Opus-4-5": { output: 1 } })).toMatchObject({
      input: 5,
      output: 1,
    });
    expect(priceOf("x/mine", { mine: { input: 2 } })).toBeUndefined();
    expect(
      modelProfile("x/mine", { "x/mine": { input: 2, output: 4, window: 9000, cacheLifetimeSeconds: 60 } }),
    ).toEqual({
      price: { input: 2, cacheRead: 2, cacheWrite5m: 2, cacheWrite1h: 2, output: 4 },
      window: 9000,
      cacheLifetimeMs: 60_000,
    });
  });

  test("the cache's lifetime follows the model", () => {
    expect(modelProfile("openai/gpt-5.4").cacheLifetimeMs).toBe(300_000);
    expect(modelProfile("openai/gpt-5.5").cacheLifetimeMs).toBe(1_800_000);
    expect(modelProfile("openai/gpt-5.6").cacheLifetimeMs).toBe(1_800_000);
  });
});
