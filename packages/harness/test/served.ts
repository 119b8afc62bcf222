// A small tested project, and a scripted model on loopback that keeps every request.
import { startModelServer } from "@devflow/testkit/model-server";
import { scratchRepo } from "@devflow/testkit/scratch";
import { onTestFinished } from "vitest";
import { builtInRoles, startRun } from "../src/index.js";

export const call = (name, input) => ({ name, arguments: input });
export const turn = (...calls) => ({ calls });
export const write = (file_path, content) => call("write_file", { file_path, content });
export const handoff = (outcome, rest) => call("handoff", { outcome, summary: `It is ${outcome}.`, ...rest });
export const route = ({ stages }) => stages.map(({ stage, outcome }) => `${stage}:${outcome}`).join(" ");
export const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");

export const testOf = (name, args, result) =>
  `import assert from "node:assert";\nimport test from "node:test";\nimport { ${name} } from "../src/math.js";\ntest("${name} works", () => assert.equal(${name}(${args}), ${result}));\n`;
export const ADD = "export const add = (a, b) => a + b;\n";
export const WITH_SUB = write("src/math.js", `${ADD}export const sub = (a, b) => a - b;\n`);
export const PROVEN = [WITH_SUB, write("test/sub.test.js", testOf("sub", "3, 1", 2))];

const roleOf = ({ system }) => builtInRoles.find(({ prompt }) => system.startsWith(prompt))?.name ?? "explorer";

/** `script` has each role's replies, or a function of the request that gives them. The last reply repeats. */
export async function serve(script, files = {}) {
  const root = scratchRepo({
    "package.json": '{"type":"module"}',
    "src/math.js": ADD,
    "test/add.test.js": testOf("add", "1, 2", 3),
    ...files,
  });
  const server = await startModelServer((request) => {
    const entry = { reviewer: [turn(handoff("approved"))], ...script }[roleOf(request)];
    const replies = typeof entry === "function" ? entry(request) : entry;
    return replies[request.turn] ?? replies.at(-1);
  });
  onTestFinished(() => server.close());
  const given = { root, requirement: "Add subtraction", baseUrl: `${server.url}/v1`, sandbox: false, yes: true };
  return {
    root,
    server,
    given,
    run: (options = {}) => startRun({ ...given, model: "openai-compatible/m", ...options }),
    requestsOf: (role) => server.requests.filter((request) => roleOf(request) === role),
  };
}
