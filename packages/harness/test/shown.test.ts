// What the user gets to see of a run or a chat, beyond what the model is told.
import { writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { expect, test } from "vitest";
import { chatIn } from "./chatting.js";
import { repoWith, runWith, shell, write } from "./scripted.js";

const LINES = "one\ntwo\nthree\nfour\n";
const FILES = { "a.txt": "old\n", "旧 b.txt": LINES, "c.txt": "gone\n", "d.txt": LINES.toUpperCase() };
const REARRANGE = shell(
  "echo new > a.txt; mv '旧 b.txt' '新 b.txt'; rm c.txt; mv d.txt e.txt; echo 5 | tee -a e.txt f.txt",
);
const REARRANGED = [
  { path: "a.txt", status: "changed", diff: expect.stringContaining("-old\n+new") },
  { path: "c.txt", status: "deleted", removed: 1 },
  { path: "e.txt", from: "d.txt", status: "moved", added: 1, removed: 0 },
  { path: "f.txt", status: "added", added: 1 },
  { path: "新 b.txt", from: "旧 b.txt", status: "moved", diff: "" },
];
const byPath = (files) => files.toSorted((a, b) => (a.path < b.path ? -1 : 1));

test("a run shows what a command changed, and how each of its own commands ended", async () => {
  const events = [];
  const check = "cat a.txt; test -f a.txt";
  await runWith(repoWith(FILES), [[shell("ls"), REARRANGE]], {
    config: { setup: ["echo ready"], checks: [check] },
    onEvent: (event) => events.push(event),
  });
  const ofType = (type) => events.filter((event) => event.type === type);
  expect(ofType("edit").map(({ files }) => byPath(files))).toMatchObject([REARRANGED]);
  const own = ofType("command-result").filter(({ id }) => !id);
  expect(own.map(({ command }) => command)).toEqual(ofType("command").map(({ command }) => command));
  expect(own.slice(0, 3)).toMatchObject(["ready\n", "old\n", "new\n"].map((output) => ({ exitCode: 0, output })));
});

test("a chat shows moves as moves, and its diffs and outputs again when it is resumed", async () => {
  const root = repoWith(FILES);
  const { chat, given, turn } = await chatIn(root);
  await turn(REARRANGE);
  expect(byPath(await chat.diff())).toMatchObject(REARRANGED);
  await turn(write("g.txt", "written\n"));
  await chat.close();
  const resumed = (await chatIn(root, { ...given, resume: true })).chat;
  expect(
    resumed
      .history()
      .map(({ type }) => type)
      .join(" "),
  ).toBe("user tool-call command-result edit tool-result text user tool-call edit tool-result text");
  expect(resumed.history()[8].files[0].diff).toContain("+written");
});

test("a run takes a chat's latest task, and not what was done or undone before", async () => {
  const { chat, replies } = await chatIn(repoWith(FILES));
  replies.push({ calls: [shell("rm a.txt")] });
  await chat.send("Remove a.txt");
  await chat.undo();
  expect(chat.task().ownWords).toBe("Remove a.txt");
  await chat.send("Plan coupons");
  await chat.send("Only percentages");
  const { ownWords, requirement } = chat.task("With tests");
  expect(ownWords).toBe("Plan coupons\n\nOnly percentages\n\nWith tests");
  expect(requirement).toMatch(/^Plan coupons.*not the task:\n> Remove a.txt.*last replied:\nDone/s);
});

test.skipIf(!(await sandboxSupport()).available)(
  "undo names what it cannot bring back, and skips no turn",
  async () => {
    const root = repoWith({ ".gitignore": "node_modules/\n" });
    writeFiles(root, { "node_modules/.pnpm/a/index.js": "stored" });
    writeFiles(root, Object.fromEntries(Array.from({ length: 510 }, (_, at) => [`node_modules/a/${at}.js`, ""])));
    const { chat, turn, answers, eventsOf } = await chatIn(root, { sandbox: true });
    await turn(write("a.txt", "wanted\n"));
    answers.push(true);
    await turn(shell("rm -rf node_modules"));
    await expect(chat.undo()).rejects.toThrow(/cannot bring back.*: node_modules/);
    expect(await chat.undo()).toEqual(["a.txt"]);
    expect(eventsOf("note").at(-1).text).toMatch(/just replaced is saved in .*replaced$/);
  },
);
