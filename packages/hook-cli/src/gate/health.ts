import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ageMs, digest, statePath } from "../state.js";
import type { ServerCommand } from "../types.js";

const HEALTH_TIMEOUT_MS = 2000;
const HEALTHY_FOR_MS = 5 * 60_000;
const BROKEN_FOR_MS = 60_000;

/** Whether the server starts and offers `replace_batch`. The answer is kept for a while, or until its files change. */
export async function isHealthy(server: ServerCommand, dir: string): Promise<boolean> {
  const stamps = [server.command, ...(server.args ?? [])].map(
    (word) => statSync(path.resolve(dir, word), { throwIfNoEntry: false })?.mtimeMs,
  );
  const file = statePath(`health-${digest([server, dir, stamps])}`);
  const age = ageMs(file);
  if (age < HEALTHY_FOR_MS) {
    const healthy = readFileSync(file, "utf8") === "true";
    if (healthy || age < BROKEN_FOR_MS) return healthy;
  }
  const tools = await listServerTools(server, dir).catch((): string[] => []);
  const healthy = tools.includes("replace_batch");
  mkdirSync(statePath(), { recursive: true, mode: 0o700 });
  writeFileSync(file, String(healthy));
  return healthy;
}

/** Starts the server as its host would and returns its tools' names. Rejects with the cause if that fails or is slow. */
export async function listServerTools(
  { command, args = [], env }: ServerCommand,
  dir: string,
  timeoutMs = HEALTH_TIMEOUT_MS,
): Promise<string[]> {
  const [{ spawn }, { Client }, { StdioServerTransport: StreamTransport }] = await Promise.all([
    import("node:child_process"),
    import("@modelcontextprotocol/sdk/client/index.js"),
    import("@modelcontextprotocol/sdk/server/stdio.js"),
  ]);
  // The SDK's own launcher would wait seconds for a hung server to end.
  const child = spawn(command, args, { cwd: dir, env: { ...process.env, ...env }, windowsHide: true });
  const client = new Client({ name: "devflow-hook", version: "1" });
  let complaint = "";
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
      child.on("error", reject).on("close", (code) => reject(new Error(`exited with ${code}. ${complaint}`.trim())));
      // Writing to a server that has died fails, and its exit says why.
      child.stdin.on("error", () => {});
      child.stderr.on("data", (chunk) => {
        complaint ||= /.*(?:Error|devflow).*/.exec(String(chunk))?.[0] ?? "";
      });
      client
        .connect(new StreamTransport(child.stdout, child.stdin))
        .then(() => client.listTools())
        .then(({ tools }) => resolve(tools.map(({ name }) => name)), reject);
    });
  } finally {
    clearTimeout(timer);
    await client.close();
    child.kill();
    // A launcher's own child may hold the pipes open, and must not keep the hook waiting.
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    child.unref();
  }
}
