// A real Temporal server, workers with a state folder and a key each, and a scripted model: all on loopback.
import { once } from "node:events";
import { createServer } from "node:net";
import path from "node:path";
import { builtInRoles } from "@devflow/harness";
import { devflow } from "@devflow/testkit/cli";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { Client, Connection } from "@temporalio/client";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";

const TEMPORAL = path.join(import.meta.dirname, "../../../.tools/temporal-cli/bin/temporal");
export const MODEL = "openai-compatible/m";
export const until = (isTrue) => expect.poll(isTrue, { timeout: 200_000, interval: 500 }).toBeTruthy();

const call = (name, input) => ({ name, arguments: input });
export const write = (file_path, content) => call("write_file", { file_path, content });
export const handoff = (outcome, rest) => call("handoff", { outcome, summary: `It is ${outcome}.`, ...rest });

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function untilTestEnds(child) {
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await child;
  });
  return child;
}

function bytesAsText(key, value) {
  return this[key] instanceof Uint8Array ? Buffer.from(this[key]).toString() : value;
}

export async function startTemporal() {
  const [port, database] = [await freePort(), path.join(scratchDir(), "temporal.db")];
  const address = `127.0.0.1:${port}`;
  let server = undefined as ReturnType<typeof execa> | undefined;
  async function start() {
    const flags = ["--headless", "--ip", "127.0.0.1", "--port", String(port), "--db-filename", database];
    server = execa(TEMPORAL, ["server", "start-dev", ...flags], { reject: false });
    const look = ["operator", "namespace", "describe", "-n", "default", "--address", address];
    await until(async () => !(await execa(TEMPORAL, look, { reject: false })).failed);
  }
  async function kill() {
    server.kill("SIGKILL");
    await server;
  }
  onTestFinished(kill);
  await start();
  return {
    address,
    restart: () => kill().then(start),
    /** Every byte of every workflow's history, and the workflows that are still open. */
    async history() {
      const connection = await Connection.connect({ address });
      const { workflow } = new Client({ connection });
      const [texts, open] = [[], []];
      for await (const { workflowId, runId } of workflow.list()) {
        const handle = workflow.getHandle(workflowId, runId);
        texts.push(JSON.stringify(structuredClone((await handle.fetchHistory()).events), bytesAsText));
        if ((await handle.describe()).status.name === "RUNNING") open.push(workflowId);
      }
      await connection.close();
      return { text: texts.join("\n"), open };
    },
  };
}

/** Each reply costs a dollar. `script` gets the task's name, the role, the turn and the key that was sent. */
export async function startModel(script) {
  const asked = [];
  const server = await startModelServer(async ({ system, messages, turn, headers }) => {
    const text = messages.map((message) => message.text).join("\n");
    const role = builtInRoles.find(({ prompt }) => system.startsWith(prompt))?.name;
    const request = { name: /Write (\w+)/.exec(text)[1], role, turn, text, key: headers.authorization?.split(" ")[1] };
    asked.push(request);
    return { ...(await script(request)), usage: { output: 1000 } };
  });
  onTestFinished(() => server.close());
  return { asked, url: `${server.url}/v1` };
}

export async function startWorker(number, { address }, { url }, ...flags) {
  const [key, home] = [`dummy-key-of-worker-${number}`, scratchDir()];
  const env = { DEVFLOW_HOME: home, HOME: scratchDir(), TMPDIR: scratchDir(), OPENAI_COMPATIBLE_API_KEY: key };
  const args = ["worker", "--temporal", address, "--base-url", url, "--trust", ...flags];
  const child = untilTestEnds(devflow(args, { cwd: home, env }));
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  await until(() => log.includes("Waiting for work") || child.exitCode !== null);
  expect(log).toContain("Waiting for work");
  return { key, home, userHome: env.HOME, child, log: () => log };
}

/** A checkout, and the bare repository that is its origin. */
export function newProject(files = {}) {
  const config = { checks: ["node --test"], prices: { [MODEL]: { input: 0, output: 1000 } } };
  const root = scratchRepo({
    "package.json": '{"type":"module"}',
    "devflow.config.json": JSON.stringify(config),
    ...files,
  });
  const remote = scratchDir();
  git(remote, "clone", "-q", "--bare", root, ".");
  git(root, "remote", "add", "origin", remote);
  return { root, remote, url: `file://${remote}` };
}

export const taskFile = (tasks) => path.join(scratchDir({ "tasks.json": JSON.stringify(tasks) }), "tasks.json");

/** Runs the CLI as a user with a state folder of their own. */
export function newUser(cwd, env = {}) {
  const options = { cwd, env: { DEVFLOW_HOME: scratchDir(), ...env } };
  const start = (...args) => untilTestEnds(devflow([...args, "--json"], options));
  const result = async (child) => {
    const { stdout, stderr, exitCode } = await child;
    return { ...JSON.parse(stdout), stderr, exitCode };
  };
  return { start, result, run: (...args) => result(start(...args)) };
}
