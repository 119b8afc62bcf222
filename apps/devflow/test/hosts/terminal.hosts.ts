import { spawnSync } from "node:child_process";
import { HANDOFF_HEADING } from "@devflow/hook-cli";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate } from "@devflow/testkit/isolated";
import { beforeAll, describe, expect, test } from "vitest";
import { BATCH, contextOf, hostProject, installHost } from "./real-host.js";

const hasTerminal = canIsolate() && spawnSync("tmux", ["-V"]).status === 0;
const AFTER_CLEAR = "say /clear; sleep 4; say 'what next'; see 'RESTORED|FORGOTTEN'; see RESTORED";

function model(firstReply) {
  return ({ raw, messages }) => {
    if (raw.includes("what next")) return { text: raw.includes("polish the widget") ? "RESTORED" : "FORGOTTEN" };
    if (raw.includes("first line of your reply")) {
      return { text: `${HANDOFF_HEADING}\nNext step: polish the widget.`, usage: contextOf(42_000) };
    }
    return messages.findLast(({ role }) => role !== "system").role === "tool" ? { text: "FINISHED" } : firstReply;
  };
}

describe.skipIf(!hasTerminal).each(["claude-code", "codebuddy"])("in the terminal of %s", (host) => {
  beforeAll(() => installHost(host));

  test("a batch waits for the user's yes, the status line counts, and a handoff outlives /clear", async () => {
    const p = await hostProject(host);
    const { exitCode, output } = await p.drive(
      model({ calls: [p.batch(["a.txt", "one"])] }),
      `see 'context 0K'
      say go; see '1\\. Yes'; press Escape; sleep 3; grep -q one a.txt
      say again; see '1\\. Yes'; press Enter; see FINISHED; grep -q ONE a.txt
      say /handoff; see 'context 42K'; ${AFTER_CLEAR}`,
    );
    expect(exitCode, output).toBe(0);
  });
});

test.skipIf(!hasTerminal)("claude-code shows the user, and not the model, what a batch would remove", async () => {
  const p = await hostProject("claude-code", { files: { "c.ts": "function old() {\n  return 4711;\n}\n" } });
  const { exitCode, output, requests } = await p.drive(
    model({ calls: [{ name: BATCH, arguments: { blocks: "@@ delete c.ts#old" } }] }),
    "see 'context 0K'; say go; see '1\\. Yes'; see '[-] +return 4711'; press Enter; see FINISHED",
  );
  expect(exitCode, output).toBe(0);
  expect(requests.at(-1).raw).not.toContain("return 4711");
});

describe.skipIf(!hasTerminal)("in the terminal of codex", () => {
  beforeAll(() => installHost("codex"));

  test("the hooks are trusted as init says, and a handoff outlives /clear", async () => {
    const p = await hostProject("codex");
    const { exitCode, output } = await p.drive(
      model({ text: "FINISHED" }),
      `see 'Hooks need review'; press Down; press Enter; see 'for shortcuts'
      say '$handoff now'; see 'polish the widget'; ${AFTER_CLEAR}`,
    );
    expect(exitCode, output).toBe(0);
    const { checks } = JSON.parse((await devflow(["doctor", "--json"], { cwd: p.dir, env: { HOME: p.home } })).stdout);
    expect(checks.filter(({ name }) => name.includes("trust")).map(({ status }) => status)).toEqual(["ok", "ok"]);
  });
});
