import fc from "fast-check";
import { expect, test } from "vitest";
import { decideEdit } from "../src/gate-policy.js";

function play(rounds, policy) {
  const verdicts = [];
  for (let round = 1; round <= rounds; round++) {
    verdicts.push(decideEdit({ round, denials: verdicts.filter((verdict) => verdict === "deny").length }, policy));
  }
  return verdicts;
}

test("adaptive lets a lone edit through, nudges, then denies once", () => {
  expect(play(6, { nudgeAt: 2, denyAt: 4 })).toEqual(["allow", "nudge", "allow", "deny", "allow", "allow"]);
});

test("strict denies the first edit, and off never speaks", () => {
  expect(play(3, { mode: "strict" })).toEqual(["deny", "deny", "allow"]);
  expect(new Set(play(9, { mode: "off" }))).toEqual(new Set(["allow"]));
});

test("no policy denies a run more than twice", () => {
  const place = fc.integer({ min: 1, max: 9 });
  const policy = fc.record({ mode: fc.constantFrom("adaptive", "strict", "off"), nudgeAt: place, denyAt: place });
  fc.assert(fc.property(policy, (chosen) => play(30, chosen).filter((verdict) => verdict === "deny").length <= 2));
});
