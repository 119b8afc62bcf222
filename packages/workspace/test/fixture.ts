import { rmSync } from "node:fs";
import path from "node:path";
import { affectedTests, createCodeMap, readSyntax } from "@devflow/code-map";
import { ArtifactStore } from "@devflow/core/artifacts";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { onTestFinished } from "vitest";
import { detectCommands } from "../src/ecosystems/detect.js";
import { createRedactor } from "../src/environment/secrets.js";
import { firstBaseline } from "../src/proof/first-baseline.js";
import { Gate } from "../src/proof/gate.js";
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
  { config = {}, sandbox = false, install = (_source) => {}, env = {}, ecosystems = [], ...more } = {},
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
  const code = {
    readSyntax,
    affectedTests: (changed) => affectedTests(createCodeMap({ root: dir }), changed),
    linesOf: (file) => createCodeMap({ root: dir }).snapshot().source(file)?.lines,
  };
  const gate = new Gate({ ...common, config, code, base: "HEAD", stateDir: scratchDir(), ...more });
  const setUp = await prepareClone({ ...common, source });
  const known = await gate.knownBaseline();
  const message = setUp.ok ? !known && (await firstBaseline(gate, setUp, { ...common, source })) : setUp.message;
  const result = message ? { ok: false, message } : { ok: true, baseline: await gate.knownBaseline() };
  /** `null` deletes a file. */
  const write = (changes) => {
    if (message) throw new Error(message);
    for (const [name, text] of Object.entries(changes)) {
      if (text === null) rmSync(path.join(dir, name));
      else writeFiles(dir, { [name]: text });
    }
  };
  return {
    ...common,
    source,
    gate,
    result,
    ran,
    write,
    status: () => git(dir, "status", "--porcelain"),
    async change(changes = {}, { signal } = {}) {
      write(changes);
      return gate.check({ signal });
    },
    /** Judges these changes alone, whatever came before. */
    async prove(changes) {
      git(dir, "checkout", "-q", ".");
      git(dir, "clean", "-fdq");
      write(changes);
      return gate.prove();
    },
  };
}
