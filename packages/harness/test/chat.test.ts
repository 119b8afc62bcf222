import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { expect, test } from "vitest";
import { listChats, viewChat } from "../src/chat/stored.js";
import { chatDiff } from "../src/index.js";
import { chatIn } from "./chatting.js";
import { repoWith, shell, write } from "./scripted.js";

const { available } = await sandboxSupport();
const read = (root, name) => readFileSync(path.join(root, name), "utf8");
const background = (command) => ({ name: "shell", arguments: { command, background: true, expect: ["ready"] } });

test("an edit reports its diff and a command its output, and the chat's diff leaves out what was undone", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  const { chat, turn, eventsOf } = await chatIn(root);
  const [edited, ran] = await turn(write("a.txt", "two\n"), shell("echo new | tee b.txt; exit 3"));
  const diff = "--- a.txt\n+++ a.txt\n@@ -1,1 +1,1 @@\n-one\n+two\n";
  const change = { path: "a.txt", status: "changed", added: 1, removed: 1, diff };
  expect(eventsOf("edit")).toMatchObject([
    { id: edited.id, files: [change] },
    { id: ran.id, files: [{ path: "b.txt", added: 1 }] },
  ]);
  expect(eventsOf("command-result")).toMatchObject([{ id: ran.id, exitCode: 3, output: "new\n" }]);
  await turn(shell("rm a.txt"));
  expect(await chat.diff()).toMatchObject([{ status: "deleted" }, { path: "b.txt", status: "added" }]);
  await chat.undo();
  expect((await chatDiff(root))[0]).toEqual(change);
});

test.for([true, false])("undo asks about what changed beside a background command (answer: %s)", async (answer) => {
  const root = repoWith({ "a.txt": "one\n", "b.txt": "one\n" });
  const { chat, turn, questions, answers, eventsOf } = await chatIn(root);
  const wait = "until [ -e .git/go ]; do sleep 0.05; done";
  await turn(background(`echo ready; ${wait}; echo late > a.txt; rm b.txt; sleep 60`));
  await turn(shell("ls"));
  writeFileSync(path.join(root, ".git/go"), "");
  await expect.poll(() => existsSync(path.join(root, "b.txt")), { timeout: 20_000 }).toBe(false);
  answers.push(answer);
  await chat.undo();
  expect(questions).toMatchObject([{ question: expect.stringContaining("changed a.txt.") }]);
  expect([read(root, "a.txt"), read(root, "b.txt")]).toEqual([answer ? "one\n" : "late\n", "one\n"]);
  const folder = /saved in (.*)/.exec(eventsOf("note").at(-1).text)[1];
  expect(read(folder, "a.txt")).toBe(answer ? "late\n" : "one\n");
});

test("words sent during a turn hold back the write on its way, and keep the turn from ending", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  const { chat, replies, server, eventsOf } = await chatIn(root);
  expect(chat.steer("too early")).toBe(false);
  replies.push(
    () => chat.steer("Use b.txt") && { calls: [write("a.txt", "x")] },
    { calls: [write("b.txt", "x")] },
    () => chat.steer("And say bye") && { text: "Written." },
    { text: "Bye." },
  );
  expect(await chat.send("Write x")).toEqual({ status: "replied", text: "Bye." });
  expect([read(root, "a.txt"), read(root, "b.txt")]).toEqual(["one\n", "x"]);
  const sent = server.requests.map(({ messages }) => messages.map(({ text }) => text));
  expect(sent[1].slice(-2)).toEqual([expect.stringMatching(/^Not run: the user has written/), "Use b.txt"]);
  for (const [at, earlier] of sent.slice(0, -1).entries())
    expect(sent[at + 1].slice(0, earlier.length)).toEqual(earlier);
  expect(eventsOf("steered").map(({ text }) => text)).toEqual(["Use b.txt", "And say bye"]);

  const stop = new AbortController();
  replies.push(() => chat.steer("Wait") && (stop.abort() ?? { text: "Late." }));
  expect(await chat.send("More", stop)).toMatchObject({ reason: "aborted" });
  expect(chat.unheard()).toEqual(["Wait"]);
});

test("mentions, the user's commands, another model and a clear all reach the right conversation", async () => {
  const root = repoWith({ "a b.txt": "first\n", "src/c.js": "second\n", ".gitignore": ".env\n" });
  writeFiles(root, { ".env": "TOKEN=hunter2hunter2\n" });
  const { chat, given, server, lastSent } = await chatIn(root);
  expect(await chat.shell("echo hello; false")).toEqual({ exitCode: 1, output: "hello\n" });
  await chat.send('See @"a b.txt", @src/c.js. Not @.env or @types/node');
  expect(lastSent()).toMatch(/hello\n\[exit 1\].*first.*second/s);
  expect(lastSent()).not.toContain("hunter2");
  expect(await chat.files()).toEqual([".gitignore", "a b.txt", "src/c.js"]);

  await expect(chat.setModel("nobody/m")).rejects.toThrow("not a model name");
  await chat.setModel("openai-compatible/other");
  await chat.send("Again");
  expect(server.requests.at(-1)).toMatchObject({ body: { model: "other" }, turn: 1 });
  expect(chat.task("Now").ownWords).toMatch(/^See .*\n\nAgain\n\nNow$/);
  await chat.clear();
  await chat.send("Fresh");
  expect(server.requests.at(-1).turn).toBe(0);
  await chat.close();

  const resumed = await chatIn(root, { ...given, model: undefined, resume: true });
  expect(resumed.chat.model).toBe("openai-compatible/other");
  expect(resumed.chat.history()).toEqual([
    { type: "user", text: "Fresh" },
    { type: "text", text: "Done." },
  ]);
  expect(listChats(root)).toMatchObject([{ id: chat.id, turns: 3, usage: { requests: 3 } }]);
  expect(viewChat(root).history).toHaveLength(6);
});

test.for([false, ...(available ? [true] : [])])("plan mode refuses every write (sandbox: %s)", async (sandbox) => {
  const root = repoWith({ "a.txt": "one\n" });
  const { chat, turn, server, questions } = await chatIn(root, { sandbox, mode: "plan" });
  const outside = { name: "request_command", arguments: { command: "touch c.txt" } };
  const results = await turn(
    write("a.txt", "x"),
    shell("cat a.txt; rm a.txt; touch b.txt"),
    background("touch d.txt"),
    outside,
  );
  expect(results[1].text).toMatch(sandbox ? /^one\n.*(Read-only|not permitted)/s : /^Not run/);
  expect([await chat.diff(), read(root, "a.txt"), questions]).toEqual([[], "one\n", []]);
  chat.setMode("edit");
  await turn(shell("touch b.txt"));
  expect(existsSync(path.join(root, "b.txt"))).toBe(true);
  const [first, last] = [server.requests[0], server.requests.at(-1)];
  expect([last.system, last.body.tools]).toEqual([first.system, first.body.tools]);
  expect(last.raw).toMatch(/Plan mode is on.*Plan mode is off/);
});

test("without a sandbox, only a command that undo could not take back waits for a yes", async () => {
  const root = repoWith({ "a.txt": "one\n" }, "git commit -q --allow-empty -m First; git branch old");
  const { turn, questions, answers } = await chatIn(root);
  const [, refused] = await turn(shell("rm a.txt"), shell("git branch -D old"));
  expect(refused.text).toMatch(/^Not run/);
  expect(questions).toMatchObject([{ kind: "destructive", id: refused.id, subject: "git branch -D old" }]);
  answers.push(true);
  expect((await turn(shell("git branch -D old")))[0].text).toContain("Deleted branch old");
});

test.runIf(available)("a server stays up in the sandbox for later commands, until the chat ends", async () => {
  const root = repoWith({
    "serve.cjs": `const fs = require("fs");
      require("http").createServer((q, r) => { console.log("hit"); r.end("pong"); }).listen(4567, "127.0.0.1", () => console.log("ready"));
      setInterval(() => fs.appendFileSync("beat", "."), 20);`,
  });
  const { chat, turn } = await chatIn(root, { sandbox: true });
  const ping = `node -e 'fetch("http://127.0.0.1:4567").then((r) => r.text()).then(console.log, () => console.log("down"))'`;
  const [started] = await turn(background("node serve.cjs"));
  expect(started.text).toMatch(/^ready\n\[Running/);
  expect(started.text.includes("browser cannot")).toBe(process.platform === "linux");
  const log = /tail \S+\.log'?/.exec(started.text)[0];
  const results = await turn(
    shell(`${ping}; ${log}; touch .git/x`),
    shell(`kill %1; ${ping}`),
    background("node serve.cjs"),
  );
  expect(results[0].text).toMatch(/^pong\nready\nhit\n.*(Read-only|not permitted)/s);
  expect(results[1].text).toMatch(/^down/);
  await chat.close();
  const beats = read(root, "beat");
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(read(root, "beat")).toBe(beats);
});
