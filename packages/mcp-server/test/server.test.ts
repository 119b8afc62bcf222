import { readdirSync, readFileSync, utimesSync, watch } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { BIN, connect } from "./connect.js";

const fileIn = (content: string, prefix?: string) => path.join(scratchDir({ a: content }, prefix), "a");
const read = (file: string) => readFileSync(file, "utf8");

test("lists one small tool that admits to writing", async () => {
  const { tools } = await (await connect([scratchDir()])).client.listTools();
  expect(tools).toMatchObject([
    {
      name: "replace_batch",
      inputSchema: { required: ["replacements"] },
      annotations: { readOnlyHint: false, destructiveHint: true },
    },
  ]);
  expect(encode(JSON.stringify(tools)).length).toBeLessThan(350);
});

test("refuses a batch, takes the correction, and answers with a line a file", async () => {
  const root = scratchDir({ "src/a": "one\r\n", "src/b": "\ntwo" });
  const [a, b] = [path.join(root, "src/a"), path.join(root, "src/b")];
  const { call } = await connect([root]);
  const replacements = JSON.stringify([
    { file_path: a, old_string: "one", new_string: "1\n1" },
    { file_path: b, old_string: "Two", new_string: "2" },
  ]);
  const refusal = await call("replace_batch", { replacements });
  expect(refusal).toEqual({ isError: true, text: expect.stringContaining("letter case") });
  const resume = /"resume":"(\w+)"/.exec(refusal.text)?.[1];
  expect(
    await call("replace_batch", { resume, replacements: [{ file_path: b, old_str: "two", new_str: "2" }] }),
  ).toEqual({
    isError: false,
    text: `Applied 2 edits in 2 files under ${path.dirname(a)}${path.sep}\nb: L2\na: L1`,
  });
  expect([read(a), read(b)]).toEqual(["1\r\n1\r\n", "\n2"]);
});

describe("the roots are", () => {
  const editable = async (
    replace: (file: string, old: string, now: string) => Promise<{ isError: boolean }>,
    files: string[],
  ) => (await Promise.all(files.map((file) => replace(file, "x", "x!")))).map(({ isError }) => !isError);

  test("the arguments, else the client's, else the working directory", async () => {
    const files = [fileIn("x"), fileIn("x", "根 dir-"), fileIn("x")];
    const [given = "", offered = "", cwd] = files.map(path.dirname);
    for (const [args, roots, expected] of [
      [[given], () => [offered], [true, false, false]],
      [[], () => [offered], [false, true, false]],
      [[], () => [], [false, false, true]],
      [[], undefined, [false, false, true]],
    ] as [string[], (() => string[]) | undefined, boolean[]][]) {
      expect(await editable((await connect(args, { cwd, roots })).replace, files)).toEqual(expected);
    }
  });

  test("followed as the client changes them", async () => {
    const files = [fileIn("x"), fileIn("x")];
    const roots = files.map(path.dirname);
    const { client, replace } = await connect([], { roots: () => roots.slice(0, 1) });
    expect(await editable(replace, files)).toEqual([true, false]);
    roots.shift();
    await client.sendRootsListChanged();
    expect(await editable(replace, files)).toEqual([false, true]);
  });

  test("never the whole disk by accident, and paths are absolute", async () => {
    const file = fileIn("x");
    expect(await editable((await connect([], { cwd: path.parse(file).root })).replace, [file])).toEqual([false]);
    expect(await editable((await connect([], { cwd: path.dirname(file) })).replace, ["a"])).toEqual([false]);
  });
});

test("a protected file is refused unless --allow names it", async () => {
  const root = scratchDir();
  const { replace } = await connect(["--allow", ".vscode", root]);
  expect((await replace(path.join(root, ".mcp.json"), "", "{}")).isError).toBe(true);
  expect((await replace(path.join(root, ".vscode/settings.json"), "", "{}")).isError).toBe(false);
});

test("a client's read-only sandbox is honoured", async () => {
  const file = fileIn("x");
  const { replace } = await connect([path.dirname(file)]);
  const under = (sandbox_mode: string) =>
    replace(file, "x", sandbox_mode, { "x-codex-turn-metadata": { sandbox_mode } });
  expect((await under("read-only")).isError).toBe(true);
  await under("workspace-write");
  expect(read(file)).toBe("workspace-write");
});

test("a request that is too large is refused, and the server carries on", async () => {
  const file = fileIn("x");
  const { replace } = await connect([path.dirname(file)]);
  for (const megabytes of [17, 40]) {
    expect(await replace(file, "x", "y".repeat(megabytes << 20))).toEqual({
      isError: true,
      text: expect.stringContaining("Split it"),
    });
  }
  expect((await replace(file, "x", "树".repeat(4 << 20))).isError).toBe(false);
  expect(read(file) === "树".repeat(4 << 20)).toBe(true);
});

test("bad lines and unknown methods are survived, and a call sent just before the end is answered", async () => {
  const file = fileIn("x");
  const call = (id: number | string, new_str: string) => {
    const params = { name: "replace_batch", arguments: { replacements: [{ file_path: file, old_str: "x", new_str }] } };
    return JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params });
  };
  const lines = [
    "{broken",
    "",
    '{"jsonrpc":"2.0","id":1,"method":"server/discover"}',
    call("big", "y".repeat(33 << 20)),
    call(2, "y"),
  ];
  const { stdout } = await execa(process.execPath, [BIN, path.dirname(file)], {
    input: `${lines.join("\r\n")}\n`,
    lines: true,
  });
  expect(Object.fromEntries(stdout.map((line) => JSON.parse(line)).map((reply) => [reply.id, reply]))).toMatchObject({
    1: { error: { code: -32601 } },
    big: { result: { isError: true } },
    2: { result: { content: [{ text: expect.stringContaining("Applied") }] } },
  });
});

test("parallel calls to parallel servers lose no edit", async () => {
  const slots = Array.from({ length: 30 }, (_, slot) => `<${slot}>`);
  const [file, home] = [fileIn(slots.join("")), scratchDir()];
  const servers = await Promise.all([0, 1, 2].map(() => connect([path.dirname(file)], { home })));
  await Promise.all(slots.map((slot, at) => servers[at % 3]?.replace(file, slot, "+")));
  expect(read(file)).toBe("+".repeat(30));
});

test("a server killed in the middle of a batch is cleaned up after by the next, before it answers", async () => {
  const names = Array.from({ length: 600 }, (_, at) => `${at}.txt`);
  const [root, home] = [scratchDir(Object.fromEntries(names.map((name) => [name, "old"]))), scratchDir()];
  const { call, pid } = await connect([root], { home });
  const watcher = watch(root, (_, name) => {
    if (!name?.endsWith(".txt")) return;
    watcher.close();
    process.kill(pid, "SIGKILL");
  });
  const replacements = names.map((name) => ({ file_path: path.join(root, name), old_str: "old", new_str: "new" }));
  await call("replace_batch", { replacements }).catch(() => {});

  // As if the dead server's lock had been left to grow stale.
  for (const lock of readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".lock")))
    utimesSync(path.join(home, lock), 0, 0);
  await connect([root], { home });
  expect(readdirSync(root).sort()).toEqual(names.toSorted());
  expect(new Set(names.map((name) => read(path.join(root, name)))).size).toBe(1);
});

test("further tools are served, hidden ones are not listed, and approve can refuse", async () => {
  const root = scratchDir();
  const script = fileURLToPath(new URL("fixtures/extended-server.mjs", import.meta.url));
  const { client, call } = await connect([root], { script });
  expect(client.getInstructions()).toBe("Batch your edits.");
  expect((await client.listTools()).tools).toMatchObject([
    { name: "replace_batch" },
    { name: "listed", annotations: { readOnlyHint: true } },
  ]);
  const readOnly = { "x-codex-turn-metadata": { sandbox_mode: "read-only" } };
  expect(await call("hidden", {}, readOnly)).toEqual({ isError: false, text: root });
  expect(await call("listed", {}, { mode: "plan" })).toEqual({ isError: true, text: "listed is not approved" });
  expect(await call("listed", {}, { mode: "unknown" })).toEqual({ isError: true, text: "no rules" });
  await expect(call("absent", {})).rejects.toThrow("no tool named absent");
});

test.each([
  [["--help"], 0, "Usage: devflow-mcp"],
  [["--nope"], 2, "--nope"],
  [["no-such-folder"], 2, "not a folder"],
])("devflow-mcp %j", async (args, exitCode, output) => {
  const result = await execa(process.execPath, [BIN, ...args], { reject: false, all: true, input: "" });
  expect(result).toMatchObject({ exitCode, all: expect.stringContaining(output) });
});
