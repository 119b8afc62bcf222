import { existsSync } from "node:fs";
import path from "node:path";
import { writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { ADD_SUB, call, config, edit, handoff, setUp, textOf, turn } from "./support.js";
import { hasTmux, inTerminal } from "./terminal.js";

const lastText = ({ messages }) => messages.at(-1).text;
const asksForHandoff = (request) => lastText(request).includes("Write a handoff");

test("chat edits the checkout, undoes, and resumes with what was said", async () => {
  const { spawn, modelFlags, repo, server } = await setUp({
    chat: [turn(ADD_SUB), { text: "Added." }, { text: "I remember." }],
  });
  const first = await spawn(["chat", ...modelFlags], { input: "Add sub\n" });
  expect([first.exitCode, first.stdout, existsSync(path.join(repo, "src/sub.js"))]).toEqual([0, "Added.", true]);
  const second = await spawn(["chat", "--resume"], { input: "/undo\nAnd now?\n" });
  expect([second.stdout, existsSync(path.join(repo, "src/sub.js"))]).toEqual(["I remember.", false]);
  expect(textOf(server.requests.at(-1))).toMatch(/Add sub[\s\S]*undid the last edit of src\/sub\.js/);
});

test("a rollover in a run carries the requirement, the changes, the last check and the edited region", async () => {
  const script = (request) => {
    if (asksForHandoff(request)) return { text: "Summary: swapped the operands." };
    if (request.messages[0].text.includes("swapped the operands"))
      return turn(handoff("done", { same_behaviour: true }));
    const wide = turn(call("read", { targets: [`big-${request.turn}.txt:1-300`] }));
    return request.turn === 0 ? turn(edit("src/add.js", "a + b", "b + a", { check: true })) : wide;
  };
  const files = Object.fromEntries(
    [1, 2, 3, 4].map((index) => [`big-${index}.txt`, `filler ${index} words\n`.repeat(300)]),
  );
  const { run, server } = await setUp({ solo: script }, { files: { ...files, ...config({ rolloverTokens: 3000 }) } });
  expect((await run()).status).toBe("completed");
  const fresh = server.requests.at(-1);
  expect([fresh.turn, fresh.system]).toEqual([0, server.requests[0].system]);
  for (const carried of ["Add subtraction", "src/add.js (+1 -1)", "Last check:", "return b + a"])
    expect(textOf(fresh)).toContain(carried);
});

test.skipIf(!hasTmux)(
  'in a terminal, chat survives an interrupt and a rollover, and acts on a "yes" just after it',
  async () => {
    const script = (request) => {
      const last = lastText(request);
      if (asksForHandoff(request)) return { text: "Summary: we talked." };
      if (last.includes("Created") || last.includes("created")) return { text: "It is there." };
      if (/\byes\b/.test(last))
        return textOf(request).includes("Shall I add src/sub.js?") ? turn(ADD_SUB) : { text: "Yes to what?" };
      if (last.includes("propose")) return { text: `${"Some reasons. ".repeat(400)}\nShall I add src/sub.js?` };
      return last.includes("think long") ? new Promise(() => {}) : { text: "Hello." };
    };
    const project = await setUp({ chat: script }, { files: config({ rolloverTokens: 1000 }) });
    const { keys, shows } = await inTerminal(["chat", ...project.modelFlags], project);
    await shows(/^>/m);
    await keys("hi", "Enter");
    await shows(/1 request/);
    await keys("think long", "Enter");
    await expect.poll(() => project.server.requests.length, { timeout: 60_000 }).toBe(2);
    await keys("C-c");
    await shows(/Interrupted[\s\S]*^>/im);
    await keys("propose something", "Enter");
    await shows(/Shall I add[\s\S]*^>/m);
    await keys("yes", "Enter");
    await shows(/Fresh conversation[\s\S]*It is there/);
    expect(existsSync(path.join(project.repo, "src/sub.js"))).toBe(true);
  },
);

test("--resume passes over a chat in which nothing was said", async () => {
  const { spawn, modelFlags, server } = await setUp({ chat: [{ text: "Noted." }] });
  for (const input of ["Remember the milk\n", ""]) await spawn(["chat", ...modelFlags], { input });
  await spawn(["chat", "--resume"], { input: "And?\n" });
  expect(textOf(server.requests[1])).toContain("Remember the milk");
});

test("a chat's file tools keep away from the secrets that its commands cannot read", async () => {
  const probes = turn(
    call("read", { targets: [".env", "private/notes.md", ".env.example"] }),
    call("search", { queries: ["planted"] }),
    edit(".env", "PASSWORD=plantex", "x"),
  );
  const files = { ...config({ sandbox: { denyRead: ["private"] } }), "private/notes.md": "planted note" };
  const { spawn, cli, repo, modelFlags, server } = await setUp({ chat: [probes, { text: "Done." }] }, { files });
  writeFiles(repo, { ".env": "PASSWORD=planted-secret\n", ".env.example": "PASSWORD=fill-me-in\n" });
  await cli(["trust"]);
  await spawn(["chat", ...modelFlags], { input: "Look around\n" });
  const seen = textOf(server.requests[1]);
  expect(seen).toContain("fill-me-in");
  expect(seen).not.toMatch(/planted-secret|planted note|Bad arguments/);
});
