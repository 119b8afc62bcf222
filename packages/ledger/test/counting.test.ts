import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { scratchDir } from "@devflow/testkit/scratch";
import sqlite from "node-sqlite3-wasm";
import { describe, expect, test } from "vitest";
import { analyze } from "../src/analyze.js";
import { jsonl, read, recording } from "./recording.js";

const at = (second) => new Date(Date.parse("2026-03-01T12:00:00Z") + second * 1000).toISOString();
const totals = (files, options) => analyze([scratchDir(files)], options);

describe("Codex", () => {
  const meta = (second, id, more) => ({ timestamp: at(second), type: "session_meta", payload: { id, ...more } });
  const count = (second, input, total) => ({
    timestamp: at(second),
    type: "event_msg",
    payload: {
      type: "token_count",
      info: { last_token_usage: input && { input_tokens: input }, total_token_usage: { input_tokens: total } },
    },
  });
  const parent = [meta(0, "parent"), count(10, 100, 100), count(20, 200, 300)];
  const spawned = { source: { subagent: { thread_spawn: { parent_thread_id: "parent" } } } };
  const sizes = ({ by }) => Object.fromEntries(by.session.map(({ name, inputTokens }) => [name, inputTokens]));

  test.each([
    ["new times", { forked_from_id: "parent" }, [500, 500]],
    ["the parent's times", spawned, [10, 20]],
  ])("history copied under %s stays the parent's, and twins both count", async (_, origin, [first, second]) => {
    const child = (id) =>
      jsonl([meta(500, id, origin), count(first, 100, 100), count(second, 200, 300), count(530, 400, 700)]);
    const children = { "a.jsonl": child("a"), "b.jsonl": child("b").replace(at(530), at(531)) };
    expect(sizes(await totals({ ...children, "z.jsonl": jsonl(parent) }))).toEqual({ parent: 300, a: 400, b: 400 });
    expect((await totals(children)).inputTokens).toBe(1100);
  });

  test("a subagent that starts from nothing counts in full, though a request is of its parent's size", async () => {
    const child = jsonl([meta(500, "child", spawned), count(510, 100, 100)]);
    expect((await totals({ "a.jsonl": jsonl(parent), "b.jsonl": child })).inputTokens).toBe(400);
  });

  test("running totals alone give each request", async () => {
    const lines = [meta(0, "old"), count(10, undefined, 100), count(20, undefined, 300), count(21, undefined, 300)];
    expect(await totals({ "a.jsonl": jsonl(lines) })).toMatchObject({ requests: 2, inputTokens: 300 });
  });

  test("a zstd session is read, and a cut one is reported", async () => {
    const body = Buffer.from(jsonl(parent));
    const head = Buffer.from("28b52ffd0058000000", "hex");
    head.writeUIntLE(body.length * 8 + 1, 6, 3);
    const packed = Buffer.concat([head, body]);
    const found = await totals({ "a.jsonl.zst": packed, "b.jsonl.zst": packed.subarray(0, 60) });
    expect(found).toMatchObject({
      inputTokens: 300,
      skipped: { unreadable: [{ file: expect.stringMatching(/b.jsonl/) }] },
    });
  });
});

describe("Claude Code", () => {
  const reply = (model, usage, second = 0, id = "m") =>
    jsonl([{ type: "assistant", timestamp: at(second), message: { id, model, content: [], usage } }]);

  test("an advisor is billed at its own model's price", async () => {
    const iterations = [
      { type: "message", input_tokens: 1000 },
      { type: "advisor_message", model: "claude-opus-4-5", input_tokens: 2000 },
    ];
    const found = await totals({ "a.jsonl": reply("claude-haiku-4-5", { input_tokens: 1000, iterations }).repeat(2) });
    expect(found.by.model).toMatchObject([
      { name: "claude-opus-4-5", inputTokens: 2000, cost: 0.01 },
      { name: "claude-haiku-4-5", inputTokens: 1000, cost: 0.001 },
    ]);
  });

  test("fast mode costs its premium, or is unknown until the user prices it", async () => {
    const fast = (model) => ({ "a.jsonl": reply(model, { input_tokens: 1000, speed: "fast" }) });
    expect(await totals(fast("claude-opus-4-6"))).toMatchObject({
      cost: 0.03,
      avoidable: [{ kind: "fastMode", dollars: expect.closeTo(0.025) }],
    });
    expect((await totals(fast("claude-haiku-4-5"))).cost).toBeNull();
    const prices = { "claude-haiku-4-5:fast": { input: 7, output: 7 } };
    expect((await totals(fast("claude-haiku-4-5"), { prices })).cost).toBe(0.007);
  });

  test("a response copied under a new time counts once", async () => {
    const copy = (second) => reply("claude-opus-4-5", { input_tokens: 1000 }, second, `msg_${"a".repeat(24)}`);
    expect((await totals({ "a.jsonl": copy(0), "b.jsonl": copy(99) })).requests).toBe(1);
  });
});

test.each([0, 2])("a Gemini session as one document, indented by %i", async (indent) => {
  const messages = [1, 2].map((id) => ({ id: `g${id}`, type: "gemini", tokens: { input: 100 * id } }));
  const text = JSON.stringify({ sessionId: "s", projectHash: "p", messages }, null, indent);
  const found = await totals({ "a.json": `\ufeff${text.replaceAll("\n", "\r\n")}` }, { by: "session" });
  expect(found.groups).toMatchObject([{ name: "s", requests: 2, inputTokens: 300 }]);
});

test("opencode's open database is read with its log and left alone, and an old file of the same message adds nothing", async () => {
  const tokens = { total: 1360, input: 300, output: 50, reasoning: 10, cache: { read: 1000, write: 0 } };
  const data = { role: "assistant", tokens, modelID: "gpt-5", providerID: "openai", time: { created: 1e12 } };
  const dir = scratchDir({ "old/m.json": JSON.stringify({ id: "m", sessionID: "s", ...data }, null, 2) });
  const database = new sqlite.Database(path.join(dir, "opencode.db"));
  database.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
    CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data)`);
  for (const [id, created] of [
    ["m", 1e12],
    ["n", 2e12],
  ])
    database.run("INSERT INTO message VALUES (?, 's', ?, ?)", [
      id,
      created,
      JSON.stringify({ ...data, time: { created } }),
    ]);
  const call = { type: "tool", tool: "read", callID: "c", state: { input: { filePath: "/a.ts" }, output: "text" } };
  database.run("INSERT INTO part VALUES ('p', 'n', ?)", [JSON.stringify(call)]);
  const before = readFileSync(path.join(dir, "opencode.db-wal"));
  const found = await analyze([dir]);
  expect(readFileSync(path.join(dir, "opencode.db-wal"))).toEqual(before);
  database.close();
  expect(found).toMatchObject({ requests: 2, inputTokens: 2600, outputTokens: 120, heaviest: [{ subject: "/a.ts" }] });
});

test("any split into two periods adds up to the whole, in every grouping", async () => {
  const rounds = Array.from({ length: 8 }, (_, n) => ({ calls: [read(`/${n}.ts`)], pauseMinutes: 500 }));
  const dir = scratchDir({ "a.jsonl": jsonl(recording(rounds)), "b.jsonl": jsonl(recording(rounds.slice(0, 3))) });
  const whole = await analyze([dir]);
  for (let hours = -5; hours < 80; hours += 7) {
    const time = Date.parse("2026-03-01T09:00:00Z") + hours * 3_600_000;
    const parts = [await analyze([dir], { until: time }), await analyze([dir], { since: time })];
    for (const by of ["day", "project", "session", "model"])
      expect(parts.flatMap((part) => part.by[by]).reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(whole.cost);
  }
  expect(whole.requests).toBe(8);
});

test("the one-hour cache is worth what the same work costs less under it", async () => {
  const lines = (pauseMinutes) => recording(Array.from({ length: 6 }, () => ({ pauseMinutes })));
  const paused = await totals({ "a.jsonl": jsonl(lines(20)) });
  const bridged = lines(0);
  for (const { usage } of bridged.map(({ message }) => message))
    if (usage) usage.cache_creation = { ephemeral_1h_input_tokens: usage.cache_creation_input_tokens };
  const long = await totals({ "a.jsonl": jsonl(bridged) });
  expect(paused.avoidable).toMatchObject([
    { kind: "longCache", count: 5, dollars: expect.closeTo(paused.cost - long.cost, 4) },
  ]);
  expect(long.avoidable).toMatchObject([{ kind: "shortCache", count: 0 }]);
  expect((await totals({ "a.jsonl": jsonl(lines(90)) })).avoidable).toEqual([]);
});

test("a file read again and a server that no session calls are avoidable, and a jump names its cause", async () => {
  const listing = { type: "deferred_tools_delta", addedNames: ["mcp__idle__a", "mcp__busy__a"] };
  const rounds = [
    [read("/a.ts")],
    [read("/a.ts")],
    [read("/big.ts", 9000)],
    [{ name: "mcp__busy__a", input: {}, result: "" }],
  ];
  const lines = [{ type: "attachment", attachment: listing }, ...recording(rounds)];
  const { avoidable, curves } = await totals({ "a.jsonl": jsonl(lines) }, { curves: 1 });
  expect(avoidable.map(({ kind, name }) => [kind, name])).toEqual([
    ["reread", "/a.ts"],
    ["unusedServer", "idle"],
  ]);
  expect(curves[0].jumps[0]).toMatchObject({ at: 3, cause: "/big.ts" });
});

test("a kept result spares the reading, and a damaged or outdated one changes no figure", async () => {
  const lines = recording([[read("/a.ts")], [read("/b.ts")], []]);
  const dir = scratchDir({ "a.jsonl": jsonl(lines.slice(0, -1)), "b.jsonl": jsonl(lines.slice(0, 4)) });
  const cache = { dir: scratchDir(), key: "one" };
  const readsAnything = async (options) => {
    let hasRead = false;
    const found = await analyze([dir], { cache, ...options, onProgress: () => (hasRead = true) });
    expect(found).toEqual(await analyze([dir], options));
    return hasRead;
  };
  expect([await readsAnything(), await readsAnything()]).toEqual([true, false]);
  for (const entry of readdirSync(cache.dir).map((name) => path.join(cache.dir, name)))
    writeFileSync(entry, readFileSync(entry, "utf8").replace('"requests":', '"requests":1'));
  expect(await readsAnything()).toBe(true);
  appendFileSync(path.join(dir, "a.jsonl"), jsonl(lines.slice(-1)));
  expect(await readsAnything()).toBe(true);
  expect(await readsAnything({ prices: { "claude-opus-4-5": { output: 1 } } })).toBe(true);
});

test("workers give the same figures, and so does one that dies", async () => {
  const padding = jsonl([{ type: "summary", text: "x".repeat(11e6) }]);
  const files = ["a", "b", "c", "d"].map((prefix) => [
    `${prefix}.jsonl`,
    jsonl(recording([[], []], { prefix })) + padding,
  ]);
  const dir = scratchDir(Object.fromEntries(files));
  const alone = await analyze([dir]);
  const built = new URL("../dist/analyze.js", import.meta.url).href;
  for (const code of [`import("${built}").then((ledger) => ledger.serveAnalysis({}))`, "throw new Error()"])
    expect(await analyze([dir], { startWorker: () => new Worker(code, { eval: true }) })).toEqual(alone);
});
