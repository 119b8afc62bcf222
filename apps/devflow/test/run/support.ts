import { builtInRoles } from "@devflow/harness";
import { devflow } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { onTestFinished } from "vitest";
import { CHAT_PROMPT } from "../../../../packages/harness/src/chat/chat-agent.js";
import { EXPLORER_PROMPT } from "../../../../packages/harness/src/tools/explorer.js";
import { demoReplies } from "../../src/demo/script.js";

export const PROMPTS = {
  ...Object.fromEntries(builtInRoles.map(({ name, prompt }) => [name, prompt])),
  explorer: EXPLORER_PROMPT,
};

export const KEY = "sk-test-0123456789abcdefghijklmnop";

export const PROJECT = {
  "package.json": '{"type":"module"}',
  "devflow.config.json": "{}",
  "src/add.js": "export function add(a, b) {\n  return a + b;\n}\n",
  "test/add.test.js":
    'import assert from "node:assert";\nimport test from "node:test";\nimport { add } from "../src/add.js";\ntest("adds", () => assert.equal(add(1, 2), 3));\n',
};

export const config = (settings) => ({ "devflow.config.json": JSON.stringify(settings) });
export const call = (name, input) => ({ name, arguments: input });
export const turn = (...calls) => ({ calls });
export const handoff = (outcome, rest = {}) => call("handoff", { outcome, summary: `It is ${outcome}.`, ...rest });
export const edit = (file_path, old_str, new_str, rest = {}) =>
  call("replace_batch", { replacements: [{ file_path, old_str, new_str }], ...rest });
export const create = (file_path, content) => call("write_file", { file_path, content });
export const shell = (command) => call("shell", { command });

export function commit(repo, files = {}) {
  writeFiles(repo, files);
  git(repo, "add", "-A");
  git(repo, "commit", "-qm", "Mine");
}

export const ADD_SUB = create("src/sub.js", "export const sub = (a, b) => a - b;\n");
export const TEST_SUB = create(
  "test/sub.test.js",
  'import assert from "node:assert";\nimport test from "node:test";\nimport { sub } from "../src/sub.js";\ntest("subtracts", () => assert.equal(sub(3, 1), 2));\n',
);
export const BREAK_ADD = edit("src/add.js", "a + b", "a * b");
export const PLAN = { tasks: [{ task: "Add sub", files: ["src/sub.js"] }], criteria: ["sub subtracts"] };
export const BLOCKING = {
  findings: [{ blocking: true, file: "src/sub.js", line: 1, problem: "Operands are swapped" }],
};

/** The shortest run through every role. */
export const PIPELINE = {
  scope: [turn(handoff("done", { criteria: ["sub subtracts"], openQuestions: ["Integers only?"] }))],
  architect: [turn(handoff("done", { plan: PLAN }))],
  developer: [turn(ADD_SUB, handoff("done", { same_behaviour: true }))],
  reviewer: [turn(handoff("approved"))],
  tester: [turn(handoff("passed", { evidence: ["seen"] }))],
  knowledge: [turn(handoff("done"))],
  main: [turn(handoff("stop"))],
};

export const roleOf = ({ system }) =>
  system.startsWith(CHAT_PROMPT) ? "chat" : Object.keys(PROMPTS).find((role) => system.startsWith(PROMPTS[role]));
export const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");
export const demoScript = (request) => demoReplies({ system: request.system, opening: request.messages[0].text });

/** Replies by role: a list with one per turn (the last repeats), or a function of the request that gives either. */
function answer(script, request) {
  const entry =
    typeof script === "function"
      ? script
      : { reviewer: PIPELINE.reviewer, tester: PIPELINE.tester, ...script }[roleOf(request)];
  const replies = typeof entry === "function" ? entry(request) : entry;
  if (!replies) throw new Error(`No script for ${roleOf(request)}`);
  return Array.isArray(replies) ? (replies[request.turn] ?? replies.at(-1)) : replies;
}

/** A repository, a scripted model on loopback, and the built CLI aimed at both. */
export async function setUp(
  script,
  { files = {}, base = PROJECT, model = "anthropic/claude-sonnet-5-5", prefix = "repo-", sandbox = false } = {},
) {
  const repo = scratchRepo({ ...base, ...files }, prefix);
  const server = await startModelServer((request) => answer(script, request));
  onTestFinished(() => server.close());
  const modelFlags = ["--model", model, "--base-url", `${server.url}/v1`, ...(sandbox ? [] : ["--no-sandbox"])];
  const env = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
  const spawn = (args, options = {}) => devflow(args, { cwd: repo, env, ...options });
  const cli = async (args, options = {}) => {
    const { exitCode, stdout, stderr } = await spawn([...args, "--json"], options);
    return { exitCode, stderr, ...JSON.parse(stdout) };
  };
  return {
    repo,
    server,
    modelFlags,
    env,
    spawn,
    cli,
    run: (...args) => cli(["run", "Add subtraction", ...modelFlags, ...args]),
    requestsOf: (role) => server.requests.filter((request) => roleOf(request) === role),
    show: (branch, file) => git(repo, "show", `${branch}:${file}`),
    changed: (branch) => git(repo, "diff", "--name-only", "main", branch).split("\n"),
  };
}

export const route = ({ stages }) => stages.map(({ stage, outcome }) => `${stage}:${outcome}`).join(" ");
