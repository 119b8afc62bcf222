import path from "node:path";
import { ArtifactStore } from "@devflow/core/artifacts";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { onTestFinished } from "vitest";
import { verify } from "../src/checks/verify.js";
import { detectCommands } from "../src/ecosystems/detect.js";
import { createRedactor } from "../src/environment/secrets.js";
import { openShell } from "../src/sandbox/shell.js";
import { prepareClone } from "../src/setup/prepare.js";

export const manifest = (scripts, more = {}) => JSON.stringify({ name: "app", scripts, ...more });

/** A node:test file with one test for each entry; a false one fails. */
export const nodeTests = (tests) =>
  `const { test } = require("node:test"); const assert = require("node:assert");\n${Object.entries(tests)
    .map(([name, passes]) => `test(${JSON.stringify(name)}, () => assert.ok(${passes}));`)
    .join("\n")}\n`;

/** Commits `files`, lets `install` add what the user keeps out of git, then clones and prepares as a run does. */
export async function prepared(
  files,
  { config = {}, sandbox = false, install = (_source) => {}, env = {}, ecosystems = [] } = {},
) {
  const source = scratchRepo(files, "我的 项目-");
  await install(source);
  const dir = path.join(scratchDir(), "克隆 clone");
  git(source, "clone", "-q", source, dir);
  const parentEnv = { ...process.env, ...env };
  const artifacts = new ArtifactStore(scratchDir(), { redact: createRedactor(parentEnv) });
  const shell = await openShell({ dir, source, scratchDir: scratchDir(), sandbox, config, env: parentEnv });
  onTestFinished(() => shell.close());
  const commands = await detectCommands(dir, config, ecosystems);
  const ran = [];
  const common = { dir, commands, shell, artifacts, ecosystems, onCommand: (command) => ran.push(command) };
  const result = await prepareClone({ ...common, source });
  return {
    ...common,
    source,
    result,
    ran,
    status: () => git(dir, "status", "--porcelain"),
    async change(changes = {}, options = {}) {
      if (!result.ok) throw new Error(result.message);
      writeFiles(dir, changes);
      const baseline = JSON.parse(JSON.stringify(result.baseline));
      return verify({ ...common, baseline, config, fold: async ({ output }) => output, ...options });
    },
  };
}
