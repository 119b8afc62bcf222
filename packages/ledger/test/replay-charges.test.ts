// Each charge of a rollover, to the token. A saving must not grow because one went missing.
import { expect, test } from "vitest";
import { NO_USAGE } from "../src/index.js";
import { Arm } from "../src/replay/arm.js";
import { HARNESS_LEVERS, hostLevers } from "../src/replay/setup.js";

const [FIXED, ASKED, TEXT, ARGUMENTS, READ] = [20_000, 900, 700, 10, 4000];
const [ROUND, EDIT] = [TEXT + ARGUMENTS + READ, TEXT + ARGUMENTS];
const read = (file) => ({ kind: "read", files: [file], argumentTokens: ARGUMENTS, resultTokens: READ });
const edit = (file) => ({ kind: "edit", edit: "replace", files: [file], argumentTokens: ARGUMENTS, resultTokens: 0 });
const READS = ["a", "b", "c", "d"].map((file) => ({ calls: [read(file)] }));

/** Replays the rounds with a restart before the last. Priced at a dollar a token for one kind, so the cost counts them. */
function replay(rounds, { kind = "output", setup = HARNESS_LEVERS.rollover } = {}) {
  const price = { input: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0, output: 0, [kind]: 1e6 };
  let left = rounds.length;
  const restart = setup.restart && { ...setup.restart, due: () => left === 0 };
  const arm = new Arm(
    { ...setup, restart },
    { fixedTokens: FIXED, userTokens: ASKED, earlierTokens: 0 },
    "claude-code",
  );
  const contexts = rounds.map((given) => {
    left--;
    const counts = { textTokens: TEXT, reasoningTokens: 0, userTokens: 0, hostTokens: 0, shrinkTokens: 0 };
    const round = { model: "m", usage: { ...NO_USAGE, output: EDIT }, ...counts, ...given };
    return arm.add({
      round,
      profile: { price, window: 1e6, cacheLifetimeMs: 1e6 },
      cache: { lifetimeMs: 1e6 },
      writtenTokens: EDIT,
    });
  });
  return { last: contexts.at(-1), ...arm.end() };
}

/** The handoff, the program's state, the user's words and the last two rounds. */
const OPENING = FIXED + 1200 + 600 + ASKED + 2 * ROUND;
/** Two calls that fetch a quarter of the two dropped reads. */
const REREAD = 2 * 150 + (2 * READ) / 4;
const plain = [...READS, { calls: [read("e")] }];

test("a fresh conversation holds what is carried and what is read again", () => {
  expect(replay(plain)).toMatchObject({ last: OPENING + REREAD, requests: 5 + 1 + 2 });
});

test("the handoff and the calls that read again are output", () => {
  expect(replay(plain).cost).toBeCloseTo(5 * EDIT + 1200 + 2 * 150);
});

test("the handoff's request holds the whole context, and all after the fixed prompt is cached afresh", () => {
  const whole = FIXED + ASKED + 4 * ROUND;
  expect(replay(plain, { kind: "cacheWrite5m" }).cost).toBeCloseTo(whole + OPENING + REREAD - FIXED);
});

test("edited regions are carried once there has been an edit", () => {
  expect(replay([{ calls: [edit("a")] }, ...plain]).last).toBe(OPENING + REREAD + 3000);
});

test("later messages are carried, a short one with the proposal that it answered", () => {
  const carried = (userTokens) => replay([{ calls: [], userTokens }, ...plain]).last - OPENING - REREAD;
  expect([carried(200), carried(5)]).toEqual([200, 5 + 500]);
});

test("a dropped file is read whole before it is edited", () => {
  expect(replay([...READS, { calls: [edit("a")] }])).toMatchObject({
    last: OPENING + REREAD + 150 + READ,
    requests: 9,
  });
});

test("a host's summary is asked for in place of the last round, and carries little of the user's text", () => {
  const setup = hostLevers({ fixedTokens: 0, compactAtTokens: 0 }).compaction;
  const opening = FIXED + 4000 + 1400 + 780 + ROUND + 2 * 150 + (3 * READ) / 4;
  const asking = FIXED + ASKED + 3 * ROUND + 2100;
  expect(replay(plain, { setup, kind: "cacheWrite5m" })).toMatchObject({
    last: opening,
    cost: expect.closeTo(asking + opening - 11_000),
  });
});

test("a denied edit is written twice, and stays in the context with its denial", () => {
  const setup = { gate: { decide: ({ denials }) => (denials ? "allow" : "deny"), nudgeTokens: 0, denialTokens: 80 } };
  const rounds = [{ calls: [{ ...edit("a"), edit: "single" }] }, { calls: [] }];
  const [denied, allowed] = [replay(rounds, { setup }), replay(rounds, { setup: {} })];
  expect([denied.last - allowed.last, denied.cost - allowed.cost]).toEqual([ARGUMENTS + 80, expect.closeTo(ARGUMENTS)]);
});

test("keeping the cache is charged within a turn, and between turns once the user has come back, to the end", () => {
  const setup = { warming: () => 3 };
  const pings = (rounds) => replay(rounds, { setup }).requests - rounds.length;
  const [working, idle] = [(time) => ({ time, calls: [read("a")] }), (time) => ({ time, calls: [] })];
  // The cache lasts 1,000 seconds here.
  expect(pings([working(0), idle(2.5e6)])).toBe(2);
  expect(pings([idle(0), idle(2.5e6)])).toBe(0);
  expect(pings([idle(0), idle(1.2e6)])).toBe(3);
});
