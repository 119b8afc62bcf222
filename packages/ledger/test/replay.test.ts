import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, HARNESS_LEVERS, HOST_COMPACTION, hostLevers, REREAD_SHARE } from "../src/index.js";
import { bash, edit, fileWith, grep, jsonl, read, recording, todo } from "./recording.js";

const classify = (command) =>
  command.includes("test") ? { kind: "check", route: "compress" } : { kind: "other", route: "native" };
const run = (rounds, options = {}, recordingOptions = {}) =>
  analyze([fileWith(jsonl(recording(rounds, recordingOptions)))], { classify, curves: 1, ...options });
const times = (n, round) => Array.from({ length: n }, (_, at) => round(at));
const merges = async (rounds) =>
  Object.entries((await run([...rounds, []])).mergeable).flatMap(([kind, { rounds }]) => times(rounds, () => kind));
/** Requests under one set-up, less those recorded. */
const extraRequests = ({ requests }, saving) => Math.round(-saving.requestsSaved * requests) + 0;

const file = fc.constantFrom("/a.ts", "/b.ts", "/c.ts");
const anyRounds = fc.array(
  fc.record({
    calls: fc.array(
      fc.oneof(
        fc.tuple(file, fc.nat(9000)).map(([name, size]) => read(name, size)),
        file.map((name) => edit(name)),
        fc.constant(bash("npm test", 900)),
        fc.constant(todo()),
      ),
      { maxLength: 3 },
    ),
    user: fc.constantFrom(undefined, undefined, "yes"),
    pauseMinutes: fc.constantFrom(0, 0, 0, 30),
    grow: fc.constantFrom(0, 0, 0, 5000, -3000, -40_000),
  }),
  { minLength: 1, maxLength: 40, size: "max" },
);

describe("findings", () => {
  test("an item weighs its size times the requests that carried it", async () => {
    const { heaviest } = await run([[read("/early.ts", 2000)], [], [], [read("/late.ts", 4000)], []]);
    expect(heaviest.map(({ subject, tokens, carriedTokens }) => [subject, Math.round(carriedTokens / tokens)])).toEqual(
      [
        ["/early.ts", 4],
        ["/late.ts", 1],
      ],
    );
    expect(heaviest[0].tokens).toBeCloseTo(2035, -2);
  });

  test("rounds merge only when nothing in between could have changed them", async () => {
    expect(await merges([[edit("/a")], [edit("/b")], [bash("npm test")], [edit("/a")], [todo()]])).toEqual([
      "edit",
      "check",
      "todo",
    ]);
    expect(await merges([[read("/one.ts")], [read("/two.ts")]])).toEqual(["lookup"]);
    expect(await merges([[read("/one.ts", 9, 'import "./two.js"')], [read("/two.ts")]])).toEqual([]);
    expect(await merges([[edit("/a", true)], [edit("/a")]])).toEqual([]);
    expect(await merges([{ calls: [edit("/a")], user: "stop" }, [edit("/b")]])).toEqual([]);
    expect(await merges([[edit("/a")], [bash("git commit")]])).toEqual([]);
  });

  test("a pause breaks the cache, and a search after a cut result is a repeat", async () => {
    const { cacheBreaks, searches } = await run([
      [grep("parseDate", "a.ts\n[truncated]")],
      [grep("parseDate\\(", "b.ts")],
      { pauseMinutes: 9 },
      [grep("other", "")],
    ]);
    expect(cacheBreaks.pause.count).toBe(1);
    expect(cacheBreaks.pause.extraCost).toBeCloseTo((cacheBreaks.pause.tokens * (6.25 - 0.5)) / 1e6);
    expect(searches).toEqual({ shortened: 1, repeated: 1 });
  });

  test("a credential is masked wherever a long command is cut", async () => {
    const key = "secret-0123456789abcdef";
    const calls = times(200, (at) => bash(`curl ${"x".repeat(at)} ${key}`));
    const { heaviest } = await run([calls, []], { top: 200, mask: (text) => text.replaceAll(key, "[masked]") });
    expect(heaviest.length).toBeGreaterThan(100);
    expect(heaviest.filter(({ subject }) => subject.includes("secret"))).toEqual([]);
  });

  test("an unknown price leaves the cost unknown, and savings are still weighed", async () => {
    const analysis = await run([[], []], {}, { model: "mine" });
    expect(analysis.cost).toBeNull();
    expect(analysis.replay.costSaved).toBeGreaterThan(0.5);
  });
});

describe("replay", () => {
  test("the kinds add up to the recorded input, and the empty set-up is the recording", async () => {
    await fc.assert(
      fc.asyncProperty(anyRounds, async (rounds) => {
        const sizes = [];
        const watch = {
          restart: {
            due: ({ contextTokens }) => sizes.push(Math.round(contextTokens)) < 0,
            summaryTokens: 0,
            addedTokens: 0,
            keptRounds: 0,
          },
        };
        const { kinds, inputTokens, curves, replay } = await run(rounds, { experiments: { watch: { setup: watch } } });
        expect(Math.abs(kinds.reduce((sum, kind) => sum + kind.carriedTokens, 0) - inputTokens)).toBeLessThan(
          kinds.length,
        );
        expect(replay.experiments.watch).toMatchObject({ inputSaved: 0, costSaved: 0 });
        const [{ recorded, restarts }] = curves;
        const unbroken = (_, at) => !restarts.includes(at);
        expect(sizes.filter(unbroken)).toEqual(recorded.filter(unbroken));
      }),
      { numRuns: 40 },
    );
  });

  test("under a perfect cache the baseline is the recorded bill, pauses included", async () => {
    const { cost, replay } = await run([[read("/a.ts")], { user: "go on", pauseMinutes: 20 }, [read("/b.ts")], []]);
    expect(replay.baselineCost).toBeCloseTo(cost, 6);
  });

  test("no hindsight: what comes later changes no earlier request", async () => {
    await fc.assert(
      fc.asyncProperty(anyRounds, anyRounds, async (start, rest) => {
        const [short, long] = [await run(start), await run([...start, ...rest])];
        expect(long.curves[0].replayed.slice(0, start.length)).toEqual(short.curves[0].replayed);
      }),
      { numRuns: 25 },
    );
  });

  const longWork = times(13, (at) => [read(`/f${at}.ts`, 4400, `f${at + 1}`)]);

  test("a rollover is charged its handoff, two re-reads and a share of what it dropped", async () => {
    const share = (rereadShare) => ({ setup: { restart: { ...HARNESS_LEVERS.rollover.restart, rereadShare } } });
    const analysis = await run(longWork, {
      experiments: { none: share(0), usual: share(REREAD_SHARE), all: share(1) },
    });
    const { none, usual, all } = analysis.replay.experiments;
    expect(analysis.replay.levers.rollover).toEqual(usual);
    expect([usual.restarts, extraRequests(analysis, usual)]).toEqual([1, 3]);
    expect(none.inputSaved - usual.inputSaved).toBeGreaterThan(0.02);
    expect(all.costSaved).toBeLessThan(usual.costSaved);
    // It ends before the rollover can pay, and replay does not look ahead to avoid that.
    expect(usual).toMatchObject({ dearer: 1, muchDearer: 1 });
  });

  test("editing a dropped file costs a request and the whole earlier read", async () => {
    const [dropped, kept] = [await run([...longWork, [edit("/f0.ts")]]), await run([...longWork, [edit("/f12.ts")]])];
    expect(
      extraRequests(dropped, dropped.replay.levers.rollover) - extraRequests(kept, kept.replay.levers.rollover),
    ).toBe(1);
    expect(dropped.curves[0].replayed.at(-1) - kept.curves[0].replayed.at(-1)).toBeGreaterThan(4400);
  });

  test("a period is charged for a file that was dropped before it began", async () => {
    const rounds = [...longWork, { pauseMinutes: 2 }, [edit("/f0.ts")]];
    const since = Date.parse(recording(rounds).findLast((line) => line.timestamp).timestamp);
    const late = await run(rounds, { since });
    expect([late.requests, extraRequests(late, late.replay.levers.rollover)]).toEqual([1, 1]);
  });

  test("the idle timer fires whether or not the user comes back", async () => {
    const work = longWork.slice(0, 10);
    const restarts = async (...rounds) => (await run([...work, ...rounds])).replay.levers.rollover.restarts;
    expect(await restarts({ user: "next", pauseMinutes: 1 }, [bash("ls")])).toBe(0);
    expect(await restarts({ user: "next", pauseMinutes: 60 }, [bash("ls")])).toBe(1);
    expect(await restarts([])).toBe(1);
  });

  test("a host install pays for its schemas and for each denial", async () => {
    const gate = { decide: ({ round }) => (round === 2 ? "deny" : "allow"), nudgeTokens: 20, denialTokens: 20 };
    const host = { fixedTokens: 1000, compactAtTokens: 120_000, gate };
    const edits = (n) => run([...times(n, () => [edit("/a.ts")]), []], { host });
    const [two, six] = [await edits(2), await edits(6)];
    expect([extraRequests(two, two.replay.host), extraRequests(six, six.replay.host)]).toEqual([1, -3]);
    expect(two.replay.host.levers.schemas.inputSaved).toBeCloseTo(-0.05, 2);
  });

  test("a host compacts at its threshold", async () => {
    const { replay } = await run(
      times(60, () => [bash("ls", 3000)]),
      { host: { fixedTokens: 0, compactAtTokens: 120_000 } },
    );
    expect(replay.host.restarts).toBe(1);
    expect(replay.host.costSaved).toBeGreaterThan(0.1);
  });

  test("only a host whose hook can hold a compaction waits for it to pay", async () => {
    const restarts = async (rounds, format) => {
      const host = { fixedTokens: 0, compactAtTokens: 120_000, askFromTokens: { [format]: 92_000 } };
      return (await run([...rounds, []], { host })).replay.host.restarts;
    };
    const [sudden, steady] = [times(4, () => [bash("ls", 30_000)]), times(28, () => [bash("ls", 3000)])];
    expect([await restarts(sudden, "claude-code"), await restarts(steady, "claude-code")]).toEqual([0, 1]);
    expect([await restarts(sudden, "codex"), await restarts(steady, "codex")]).toEqual([1, 0]);
  });

  test("a host's compaction carries one round and little user text, and writes the prompt's end again", async () => {
    const host = { fixedTokens: 0, compactAtTokens: 120_000 };
    const { restart } = hostLevers(host).compaction;
    const starts = [];
    const due = (size) => starts.push(size.startTokens) && restart.due(size);
    const experiments = {
      watched: { setup: { restart: { ...restart, due } } },
      cached: { setup: { restart: { ...restart, rewritesPrompt: false } } },
    };
    const rounds = [{ user: "words ".repeat(10_000) }, ...times(12, () => [bash("ls", 9000)])];
    const { replay } = await run(rounds, { experiments });
    const { watched, cached } = replay.experiments;
    const { summaryTokens, addedTokens, userTokens } = HOST_COMPACTION;
    expect(starts.at(-1) - (20_000 + summaryTokens + addedTokens + userTokens)).toBeCloseTo(9000, -3);
    expect((cached.costSaved - watched.costSaved) * replay.baselineCost).toBeCloseTo((9000 * (6.25 - 0.5)) / 1e6, 3);
  });

  test("a host folds no output of a failed command", async () => {
    const failing = [[{ ...bash("npm test", 5000), failed: true }], []];
    const { replay } = await run(failing, { host: { fixedTokens: 0, compactAtTokens: 120_000 } });
    expect([replay.levers.folding.inputSaved > 0, replay.host.levers.folding.inputSaved]).toEqual([true, 0]);
  });

  test("only an identical re-read becomes a pointer, and only large foldable output folds", async () => {
    const saved = async (lever, ...rounds) => (await run([...rounds, []])).replay.levers[lever].inputSaved > 0;
    expect([
      await saved("pointers", [read("/a.ts")], [read("/a.ts")]),
      await saved("pointers", [read("/a.ts")], [read("/a.ts", 1000, "new")]),
    ]).toEqual([true, false]);
    expect([
      await saved("folding", [bash("npm test", 5000)]),
      await saved("folding", [bash("npm test")]),
      await saved("folding", [bash("cat x", 5000)]),
    ]).toEqual([true, false, false]);
  });
});
