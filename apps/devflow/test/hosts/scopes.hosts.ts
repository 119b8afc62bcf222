import { readFileSync } from "node:fs";
import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { hostProject, installHost } from "./real-host.js";

test.skipIf(!canIsolate()).each([
  ["codebuddy", "project"],
  ["codebuddy", "user"],
  ["codex", "project"],
  ["codex", "user"],
])("%s gets the guidance and the tools with the scope %s", async (host, scope) => {
  const p = await hostProject(host, { scope });
  const { requests, results } = await p.run([[{ name: "mcp__devflow__read", arguments: { targets: ["b.txt"] } }]]);
  expect(requests[0].raw).toContain("Writing a token costs");
  expect(results[0]).toContain("beta");
});

test.skipIf(!canIsolate()).each([
  ["claude-code", ["--permission-mode", "default"]],
  ["codebuddy", ["--permission-mode", "default"]],
  ["codex", ["-s", "danger-full-access"]],
])("an install for the user beside the project's guides and folds once in %s", async (host, args) => {
  const files = { "a.test.js": 'for (let n = 0; n < 40; n++) require("node:test")("passing case " + n, () => {});' };
  const p = await hostProject(host, { scope: "project", files, permissions: { allow: ["Bash(node --test:*)"] } });
  await devflow(["init", "--scope", "user", "--host", host], { cwd: p.dir, env: { HOME: p.home } });
  const { requests, results } = await p.run([[p.shell("node --test a.test.js")]], args);
  expect(requests[0].raw.split("Writing a token costs")).toHaveLength(2);
  expect(results[0].match(/pass 40|\[folded|passing case 17/g), results[0]).toEqual(["pass 40", "[folded"]);
});

test.skipIf(!canIsolate())("codex's first request has the tools of a server that starts slowly", async () => {
  const p = await hostProject("codex");
  const slow = 'await new Promise((go) => setTimeout(go, 1500)); await import("./devflow.js");';
  writeFiles(p.home, { ".local/state/devflow/runtime/dist/slow.js": slow });
  writeFiles(p.dir, { ".codex/config.toml": p.text(".codex/config.toml").replace("devflow.js", "slow.js") });
  expect((await p.run([])).requests[0].tools).toContain("mcp__devflow__read");
});

test.skipIf(!canIsolate())("a server that codex itself saves survives init and uninstall", async () => {
  const p = await hostProject("codex", { scope: "user" });
  const bin = path.join(await installHost("codex"), ".bin");
  await runIsolated("codex", ["mcp", "add", "mine", "--", "true"], { cwd: p.dir, home: p.home, path: [bin] });
  for (const command of ["init", "uninstall"])
    expect((await devflow([command, "--scope", "user"], { cwd: p.dir, env: { HOME: p.home } })).exitCode).toBe(0);
  expect(readFileSync(path.join(p.home, ".codex/config.toml"), "utf8").trim()).toBe(
    '[mcp_servers.mine]\ncommand = "true"',
  );
});

test.skipIf(!canIsolate())("codebuddy's first request has the guidance after a slow start", async () => {
  const p = await hostProject("codebuddy");
  const file = ".codebuddy/settings.local.json";
  const settings = p.json(file);
  const [hook] = settings.hooks.SessionStart[0].hooks;
  hook.command = `sleep 6; ${hook.command}`;
  writeFiles(p.dir, { [file]: JSON.stringify(settings) });
  expect((await p.run([])).requests[0].raw).toContain("Writing a token costs");
});
