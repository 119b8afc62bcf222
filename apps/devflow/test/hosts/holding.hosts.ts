import { spawnSync } from "node:child_process";
import { canIsolate } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { beforeAll, describe, expect, test } from "vitest";
import { asksForSummary, contextOf, hostProject, installHost } from "./real-host.js";

const MODE = ["--permission-mode", "default"];
/** At the usual price ratios. */
const MODEL = ["--model", "claude-opus-4-6"];
const SUMMARY = { text: "<summary>The summary.</summary>" };
const project = (host = "claude-code", files = {}, mod = true) =>
  hostProject(host, { files, mod, permissions: { allow: ["Bash(echo:*)", "Agent"] } });
const rising = (from, step, count) => Array.from({ length: count }, (_, index) => from + index * step);

/** A model whose requests have these sizes, in thousands. `compactedAt` collects the size before each compaction. */
function growing(p, sizes) {
  const compactedAt = [];
  let sent = 0;
  const script = (request) => {
    if (asksForSummary(request)) {
      compactedAt.push(sizes[sent - 1]);
      return SUMMARY;
    }
    const size = sizes[sent++];
    if (typeof size === "object") return size;
    return size ? { calls: [p.shell(`echo ${sent}`)], usage: contextOf(size * 1000) } : { text: "FINISHED" };
  };
  return { script, compactedAt };
}

async function compactions(p, sizes, args = MODE) {
  const { script, compactedAt } = growing(p, sizes);
  const { exitCode, output } = await p.run(script, args);
  expect(exitCode, output).toBe(0);
  expect(output).toContain("FINISHED");
  return compactedAt;
}

function change(p, file, changes) {
  writeFiles(p.dir, { [file]: JSON.stringify({ ...p.json(file), ...changes }) });
}

describe.skipIf(!canIsolate())("claude-code's early compaction", () => {
  beforeAll(() => installHost("claude-code"));
  const LOCAL = ".claude/settings.local.json";

  // The mod needs no transcript, and without the mod the transcript serves.
  test.each([
    [true, ["--no-session-persistence"]],
    [false, []],
  ])("comes at once after steady work, and is counted afresh after that (mod: %s)", async (mod, args) => {
    const sizes = [...rising(20, 4, 15), 82, 30, 100, 110, 161];
    expect(await compactions(await project("claude-code", {}, mod), sizes, [...MODE, ...MODEL, ...args])).toEqual([
      82, 161,
    ]);
  });

  test("needs no transcript in a resumed session either", async () => {
    const p = await project();
    await compactions(p, [20]);
    expect(await compactions(p, [100, 110, 161], [...MODE, "--continue", "--no-session-persistence"])).toEqual([161]);
  });

  test("waits after a few large reads, until the conversation has lasted", async () => {
    const [at, ...later] = await compactions(await project(), [20, ...rising(110, 1, 14)]);
    expect(at).toBeGreaterThan(114);
    expect(later).toEqual([]);
  });

  test("counts results that no request has carried yet", async () => {
    const p = await project("claude-code", { "big.txt": "Some words of a long line.\n".repeat(1500) });
    const read = { calls: [p.read("big.txt")], usage: contextOf(150_000) };
    expect(await compactions(p, [20, 150, read])).toEqual([read]);
  });

  test("is not held once the provider has refused a request as too long", async () => {
    const refusal = { status: 400, text: "prompt is too long: 130000 tokens > 128000 maximum" };
    expect(await compactions(await project(), [20, 60, 120, refusal])).toEqual([refusal]);
  });

  test.each([
    ["a window of the user's", { autoCompactWindow: 140_000 }, []],
    ["a variable", { env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: "140000" } }, []],
    ["a flag", {}, ["--autocompact", "140k"]],
    ["settings given as a flag", {}, ["--settings", '{"autoCompactWindow": 140000}']],
    ["another maker's model", {}, ["--model", "our-coder"]],
  ])("is not held under %s", async (_, settings, args) => {
    const p = await project();
    change(p, LOCAL, settings);
    expect(await compactions(p, [20, 60, 115], [...MODE, ...args])).toEqual([115]);
  });

  test("is judged in a subagent by that agent's own size", async () => {
    const p = await project();
    const { script, compactedAt } = growing(p, [20, 100, 130, 161]);
    const task = { subagent_type: "general-purpose", description: "x", prompt: "SUBTASK", run_in_background: false };
    let parentTurns = 0;
    await p.run(
      (request) => {
        if (request.raw.includes("PARENT TASK") && !asksForSummary(request) && !compactedAt.length) {
          return parentTurns++ === 0 ? { calls: [{ name: "Agent", arguments: task }] } : { text: "done" };
        }
        return script(request);
      },
      MODE,
      "PARENT TASK",
    );
    expect(compactedAt).toEqual([161]);
  });

  test.skipIf(spawnSync("tmux", ["-V"]).status !== 0)("shows no message, and /compact is never held", async () => {
    const p = await project();
    const last = { text: "FINISHED", usage: contextOf(112_000) };
    const { script, compactedAt } = growing(p, [20, 100, 110, last]);
    const { exitCode, output } = await p.drive(
      (request) => (request.tools.includes("Bash") ? script(request) : { text: "A title" }),
      `see 'context 0K'; say go; see FINISHED; term capture-pane -p; echo END OF SCREEN; say /compact; see Compacted`,
    );
    expect(exitCode, output).toBe(0);
    expect(output.split("END OF SCREEN")[0]).not.toMatch(/compact|block|hook|error|context low/i);
    expect(compactedAt).toEqual([last]);
  });
});

// When one of these fails, that host may have become able to hold a compaction too.
describe.skipIf(!canIsolate())("a held compaction", () => {
  const answering = (reply) => ({
    hooks: {
      PreCompact: [{ hooks: [{ type: "command", command: `echo ask >> asks.txt; echo '${JSON.stringify(reply)}'` }] }],
    },
  });

  test("is not asked for again by codebuddy within the turn, however far that grows", async () => {
    const p = await project("codebuddy");
    change(p, ".codebuddy/settings.local.json", answering({ decision: "block" }));
    await compactions(p, [50, 125, 130, 190, 400]);
    expect(p.text("asks.txt")).toBe("ask\n");
  });

  test("ends codex's turn", async () => {
    const p = await project("codex");
    change(p, ".codex/hooks.json", answering({ continue: false }));
    const { output } = await p.run(growing(p, [50, 125, 130]).script);
    expect(output).toContain("turn interrupted");
  });

  test("cannot be had from codex with Claude Code's reply either", async () => {
    const p = await project("codex");
    change(p, ".codex/hooks.json", answering({ decision: "block", reason: "later" }));
    expect(await compactions(p, [50, 125], [])).toEqual([125]);
    expect(p.text("asks.txt")).toBe("ask\n");
  });
});
