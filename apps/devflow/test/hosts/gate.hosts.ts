import { DENIAL_TEXT, NUDGE_TEXT } from "@devflow/hook-cli/gate";
import { canIsolate } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { beforeAll, describe, expect, test } from "vitest";
import { BATCH, hostProject, installHost } from "./real-host.js";

const ACCEPT = ["--permission-mode", "acceptEdits"];

describe.skipIf(!canIsolate()).each(["claude-code", "codebuddy"])("the edit gate in %s", (host) => {
  beforeAll(() => installHost(host));

  test("strict: parallel edits are denied together, and the batch then applies unasked", async () => {
    const p = await hostProject(host, { gate: "strict" });
    const { requests, results } = await p.run(
      [
        [p.read("a.txt"), p.read("b.txt")],
        [p.edit("a.txt", "one"), p.edit("b.txt", "beta")],
        [p.batch(["a.txt", "one"], ["b.txt", "beta"])],
      ],
      ACCEPT,
    );
    expect(requests[0].tools).toEqual(expect.arrayContaining([BATCH, "mcp__devflow__read", "mcp__devflow__search"]));
    expect(requests[0].raw).toContain("in one replace_batch call");
    expect(requests[0].raw).not.toContain("mcp__devflow__hook");
    expect(results.slice(2)).toEqual(
      [DENIAL_TEXT, DENIAL_TEXT, "Applied 2 edits"].map((text) => expect.stringContaining(text)),
    );
    expect([p.text("a.txt").slice(0, 3), p.text("b.txt")]).toEqual(["ONE", "BETA\n"]);
  });

  test("adaptive: a lone edit passes, the second is nudged, the fifth is denied once", async () => {
    const p = await hostProject(host);
    const words = ["one", "two", "three", "four", "five", "five"];
    const { requests, results } = await p.run(
      [[p.read("a.txt")], ...words.map((word) => [p.edit("a.txt", word)])],
      ACCEPT,
    );
    expect(requests.findIndex(({ raw }) => raw.includes(NUDGE_TEXT))).toBe(3);
    expect(results.slice(1).map((text) => text.includes(DENIAL_TEXT))).toEqual([
      false,
      false,
      false,
      false,
      true,
      false,
    ]);
    expect(p.text("a.txt")).toBe("ONE\nTWO\nTHREE\nFOUR\nFIVE\nsix\n");
  });

  test("a round that also writes a file is never half applied", async () => {
    const p = await hostProject(host, { gate: "strict" });
    const write = { name: "Write", arguments: { file_path: p.at("b.txt"), content: "written\n" } };
    await p.run(
      [
        [p.read("a.txt"), p.read("b.txt")],
        [p.edit("a.txt", "one"), write],
      ],
      ACCEPT,
    );
    // Claude Code shows the hook one call at a time, so there the write follows the denial.
    const whole = host === "claude-code" ? ["one", "beta\n"] : ["ONE", "written\n"];
    expect([p.text("a.txt").slice(0, 3), p.text("b.txt")]).toEqual(whole);
  });

  test("fails open when the server is broken", async () => {
    const p = await hostProject(host, { gate: "strict" });
    writeFiles(p.home, { ".local/state/devflow/runtime/dist/devflow.js": "process.exit(1)" });
    const { requests } = await p.run([[p.read("a.txt")], [p.edit("a.txt", "one")]], ACCEPT);
    expect(requests[0].tools).not.toContain(BATCH);
    expect(p.text("a.txt")).toContain("ONE");
  });

  test("does not trap a subagent that lacks the tool", async () => {
    const agent = "---\nname: narrow\ndescription: Edits\ntools: Read, Edit\n---\nYou are NARROW.\n";
    const p = await hostProject(host, {
      gate: "strict",
      files: { ".claude/agents/narrow.md": agent, ".codebuddy/agents/narrow.md": agent },
    });
    const delegate = {
      name: "Agent",
      arguments: { subagent_type: "narrow", description: "edit", prompt: "go", run_in_background: false },
    };
    const { requests } = await p.run(
      ({ system, turn }) => {
        const calls = system.includes("NARROW") ? [p.read("a.txt"), p.edit("a.txt", "one")] : [delegate];
        return calls[turn] ? { calls: [calls[turn]] } : { text: "done" };
      },
      [...ACCEPT, "--allowedTools", "Agent"],
    );
    expect(requests.find(({ system }) => system.includes("NARROW")).tools).not.toContain(BATCH);
    expect(p.text("a.txt")).toContain("ONE");
  });

  test("does not trap an agent from which a rule takes the tool", async () => {
    const p = await hostProject(host, { gate: "strict" });
    await p.run([[p.read("a.txt")], [p.edit("a.txt", "one")]], [...ACCEPT, "--disallowedTools", BATCH]);
    expect(p.text("a.txt")).toContain("ONE");
  });
});
