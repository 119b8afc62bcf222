import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shouldCompact } from "../src/compaction.js";
import { idleLimitMs, modelProfile, rolloverThreshold, shouldHandOffBeforeWait, shouldRollOver } from "../src/index.js";

const profile = modelProfile("anthropic/claude-opus-4-5");
const withRates = (rates) => ({ ...profile, price: { ...profile.price, ...rates } });

describe("rollover policy", () => {
  test("cheaper cache reads put the threshold later, and no cache puts it sooner", () => {
    const usual = rolloverThreshold(profile);
    expect(usual).toBeGreaterThan(30_000);
    expect(usual).toBeLessThan(60_000);
    expect(rolloverThreshold(withRates({ cacheRead: 0.125 }))).toBeGreaterThan(usual);
    expect(rolloverThreshold(withRates({ cacheRead: 5 }))).toBeLessThan(usual);
  });

  test("an unknown or free model gets the usual threshold", () => {
    expect(rolloverThreshold({ ...profile, price: undefined })).toBe(rolloverThreshold(profile));
    expect(rolloverThreshold(withRates({ input: 0, cacheRead: 0, output: 0 }))).toBe(rolloverThreshold(profile));
  });

  test("a dearer price tier is left at once, unless a fresh conversation would start in it", () => {
    const size = { profile: modelProfile("anthropic/claude-haiku-5-5"), requests: 5 };
    expect(shouldRollOver({ ...size, startTokens: 70_000, contextTokens: 99_000 })).toBe(false);
    expect(shouldRollOver({ ...size, startTokens: 70_000, contextTokens: 101_000 })).toBe(true);
    expect(shouldRollOver({ ...size, startTokens: 95_000, contextTokens: 101_000 })).toBe(false);
  });

  test("the more was read again after a rollover, the later the next one comes", () => {
    const due = (refilledTokens, contextTokens) =>
      shouldRollOver({ profile, startTokens: 10_000, contextTokens, refilledTokens });
    expect([due(5000, 70_000), due(40_000, 70_000), due(40_000, 95_000)]).toEqual([true, false, true]);
  });

  test("the window overrules a threshold", () => {
    expect(shouldRollOver({ profile, startTokens: 5000, contextTokens: 150_000, threshold: 1e9 })).toBe(false);
    expect(shouldRollOver({ profile, startTokens: 5000, contextTokens: 170_000, threshold: 1e9 })).toBe(true);
  });

  test("a fresh conversation never rolls over, and one that fills the window always does", () => {
    fc.assert(
      fc.property(fc.integer({ min: 4000, max: 2e6 }), fc.nat(2e6), (window, startTokens) => {
        const size = { profile: { ...profile, window }, startTokens };
        expect(shouldRollOver({ ...size, contextTokens: startTokens, threshold: 0 })).toBe(false);
        expect(shouldRollOver({ ...size, contextTokens: startTokens + window })).toBe(true);
      }),
    );
  });

  test("a handoff before a wait needs both a long wait and enough to drop", () => {
    const wait = (contextTokens, waitMs) =>
      shouldHandOffBeforeWait({ profile, startTokens: 6000, contextTokens, waitMs });
    expect([wait(45_000, 3_600_000), wait(45_000, 60_000), wait(9000, 3_600_000)]).toEqual([true, false, false]);
    expect(idleLimitMs(profile)).toBeLessThan(profile.cacheLifetimeMs);
  });
});

describe("a host's compaction", () => {
  const size = { profile, startTokens: 20_000, requests: 40, longCache: false };
  const firstDue = (isDue) => Array.from({ length: 200 }, (_, k) => k * 1000).find(isDue);

  test("costs more than a rollover and so comes later, and later still with the one-hour cache", () => {
    const rollover = firstDue((contextTokens) => shouldRollOver({ ...size, contextTokens }));
    const short = firstDue((contextTokens) => shouldCompact({ ...size, contextTokens }));
    expect(short).toBeGreaterThan(rollover);
    expect(firstDue((contextTokens) => shouldCompact({ ...size, contextTokens, longCache: true }))).toBeGreaterThan(
      short,
    );
  });

  test("is due from 160K on, whatever the listed window, the start or the number of requests", () => {
    expect(shouldCompact({ ...size, contextTokens: 159_000, requests: 2 })).toBe(false);
    fc.assert(
      fc.property(fc.nat(2e6), fc.nat(2e6), fc.nat(500), fc.nat(1e6), (window, startTokens, requests, over) =>
        shouldCompact({
          ...size,
          profile: { ...profile, window },
          startTokens,
          requests,
          contextTokens: 160_000 + over,
        }),
      ),
    );
  });
});
