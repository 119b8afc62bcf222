import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { execa, type ResultPromise } from "execa";
import { scratchDir } from "./scratch.js";

export interface IsolatedOptions {
  cwd?: string;
  /** Added to PATH, HOME, TMPDIR and SHELL, which are all that the command gets. */
  env?: Record<string, string>;
  /** A new scratch folder by default. */
  home?: string;
  /** Folders put first on PATH, such as a peer's `node_modules/.bin`. */
  path?: string[];
  /** Loopback ports of this process, such as a model server's, that also answer on the namespace's loopback. */
  ports?: number[];
  input?: string;
  timeoutMs?: number;
}

const UNSHARE = process.getuid?.() === 0 ? "-n" : "-rn";
const LOOPBACK_UP = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const RELAY = fileURLToPath(new URL("isolated-relay.mjs", import.meta.url));

/** Whether this machine can make a network namespace. Tests that run peers skip without one. */
export function canIsolate(): boolean {
  return spawnSync("unshare", [UNSHARE, "sh", "-c", LOOPBACK_UP, "sh", "true"]).status === 0;
}

function exposePort(dir: string, port: number): Server {
  const forward = createServer({ allowHalfOpen: true }, (inner) => {
    pipeline(inner, connect({ port, host: "127.0.0.1", allowHalfOpen: true }), inner, () => {});
  });
  return forward.listen(path.join(dir, String(port))).unref();
}

/** Ends what a command left running, such as Codex's daemon. Only its own processes have this TMPDIR. */
function endLeftovers(tmp: string): void {
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`TMPDIR=${tmp}`))
        process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has ended, or is another user's.
    }
  }
}

/**
 * Runs a command with an empty environment and a scratch HOME, in a network namespace that has only loopback.
 * PATH holds `node` and the system's folders, so globally installed npm packages are out of reach.
 * A non-zero exit code is a result, not an error.
 */
export function runIsolated(
  command: string,
  args: string[],
  options: IsolatedOptions = {},
): ResultPromise<{ reject: false }> {
  const { cwd, home = scratchDir({}, "home-"), ports = [], input = "", timeoutMs } = options;
  // Not in the test's scratch folder: a socket's path may have about 100 characters.
  const own = mkdtempSync(path.join(tmpdir(), "isolated-"));
  symlinkSync(process.execPath, path.join(own, "node"));
  const forwards = ports.map((port) => exposePort(own, port));
  const relay = ports.length > 0 ? [process.execPath, RELAY, own, ports.join(",")] : [];
  const PATH = [...(options.path ?? []), own, "/usr/bin", "/bin"].join(path.delimiter);
  const child = execa("unshare", [UNSHARE, "sh", "-c", LOOPBACK_UP, "sh", ...relay, command, ...args], {
    cwd,
    env: { PATH, HOME: home, TMPDIR: own, SHELL: "/bin/bash", ...options.env },
    extendEnv: false,
    input,
    timeout: timeoutMs,
    reject: false,
  });
  child.once("close", () => {
    for (const forward of forwards) forward.close();
    endLeftovers(own);
    rmSync(own, { recursive: true, force: true, maxRetries: 3 });
  });
  return child;
}

/** `runIsolated` for a bash script. */
export function runIsolatedScript(script: string, options?: IsolatedOptions): ResultPromise<{ reject: false }> {
  return runIsolated("bash", ["-c", script], options);
}
