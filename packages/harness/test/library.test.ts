import { replayModel } from "@devflow/agent";
import { git, scratchRepo } from "@devflow/testkit/scratch";
import { expect, test, vi } from "vitest";
import { builtInRoles, createChat, defineRole, resumeRun, startRun } from "../src/index.js";

const turn = (...calls) => ({ calls: calls.map(([name, input]) => ({ name, arguments: input })) });
const write = (file_path, content) => ["write_file", { file_path, content }];
const handoff = (outcome, rest) => ["handoff", { outcome, summary: `It is ${outcome}.`, ...rest }];
const route = ({ stages }) => stages.map(({ stage }) => stage).join(" ");

function setUp(script, roles = []) {
  const root = scratchRepo({ "notes.md": "One\n" });
  const roleOf = (system) => [...roles, ...builtInRoles].find(({ prompt }) => system.startsWith(prompt))?.name;
  const model = replayModel({
    replies: ({ system }) => ({ reviewer: [turn(handoff("approved"))], ...script })[roleOf(system) ?? "chat"],
  });
  return { root, model, requirement: "Add a line", sandbox: false, plugins: [{ roles }] };
}
const SOLO = [turn(write("more.md", "Two\n"), handoff("done"))];

test("a plugin's role gets a stage, tools and a share of the bill, and the process is left alone", async () => {
  const writer = defineRole({ name: "changelog", prompt: "Keep the changelog.", abilities: ["read", "edit"] });
  const options = setUp({ solo: SOLO, changelog: [turn(write("CHANGES.md", "A line\n"), handoff("done"))] }, [writer]);
  const spies = [vi.spyOn(process.stdout, "write"), vi.spyOn(console, "log"), vi.spyOn(console, "error")];
  const events = [];
  const run = await startRun({ ...options, onEvent: ({ type }) => events.push(type) });

  expect([run.status, route(run)]).toEqual(["completed", "prepare solo reviewer tester knowledge changelog summary"]);
  expect(git(options.root, "show", `${run.branch}:CHANGES.md`)).toBe("A line");
  expect(run.stages.at(-2).requests).toBe(1);
  expect(events).toEqual(expect.arrayContaining(["run", "stage-start", "tool-call", "usage"]));
  expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
  expect(process.exitCode).toBeUndefined();
});

test("a plugin's role judges handoffs itself, and is not woken for an answer", async () => {
  const accept = (given) => (given.summary.includes("licence") ? given : ["Name the licence."]);
  const lawyer = defineRole({ name: "lawyer", prompt: "Check licences.", accept });
  const replies = [turn(handoff("done")), turn(handoff("done", { summary: "The licence fits." }))];
  const changed = await startRun(setUp({ solo: SOLO, lawyer: replies }, [lawyer]));
  expect(changed.stages.at(-2)).toMatchObject({ stage: "lawyer", outcome: "done", requests: 2 });
  expect(route(await startRun(setUp({ solo: [turn(handoff("answered"))] }, [lawyer])))).toBe("prepare solo summary");
});

test("a question that nobody answers pauses the run, and resumeRun answers it", async () => {
  const script = { solo: [turn(handoff("question", { openQuestions: ["Which line?"] }))] };
  const options = setUp(script);
  const ask = vi.fn();
  const paused = await startRun({ ...options, ask });
  expect(paused.status).toBe("paused");
  expect(ask.mock.calls[0][0]).toEqual({ kind: "question", text: expect.stringContaining("Which line?") });
  script.solo.push(...SOLO);
  const run = await resumeRun({ ...options, id: paused.id, answer: { approved: true, note: "Two" } });
  expect(run.status).toBe("completed");
});

test("bad options are refused by name before a run exists", async () => {
  const options = setUp({});
  await expect(startRun({ ...options, requirement: " " })).rejects.toThrow("The requirement is empty");
  await expect(startRun({ ...options, config: { roles: { lawyer: {} } } })).rejects.toThrow('no role "lawyer"');
  await expect(startRun({ ...options, plugins: [{ role: [] }] })).rejects.toThrow('unknown key "role"');
  expect(() => defineRole({ name: "../x", prompt: "p" })).toThrow("A role's name");
  await expect(resumeRun(options)).rejects.toThrow("There is no run");
});

test("a chat edits the checkout, undoes that, and can be opened again once closed", async () => {
  const options = setUp({ chat: [turn(write("more.md", "Two\n")), { text: "Done." }] });
  const chat = await createChat(options);
  await chat.send("Add a line");
  expect(git(options.root, "status", "--short")).toBe("?? more.md");
  expect(await chat.undo()).toEqual(["more.md"]);
  await chat.close();
  const again = await createChat({ ...options, resume: true });
  expect([again.id, again.usage().requests]).toEqual([chat.id, 2]);
  await again.close();
});
