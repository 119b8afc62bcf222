import { chmod, copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { DevflowError } from "@devflow/core/errors";
import { execa } from "execa";
import which from "which";
import type { Env } from "../environment/secrets.js";
import type { WrapReply } from "./host.js";

/** What one command may do. Without `allowedDomains` the network is open. */
export interface Policy {
  allowWrite: string[];
  denyWrite: string[];
  denyRead: string[];
  allowRead: string[];
  allowedDomains?: string[];
  allowUnixSockets: boolean;
  /** On macOS, sockets in these folders are allowed. */
  socketFolders?: string[];
}

export interface Runtime {
  /** Holds the files that a sandboxed command starts from. */
  dir: string;
  /** A shell command that runs `command` inside the sandbox. */
  wrap(command: string, policy: Policy): Promise<string>;
  close(): Promise<void>;
}

/** Files that no bundle can carry. A program that bundles this package copies the folder beside its bundle. */
export const SANDBOX_PARTS: string = fileURLToPath(
  new URL(`${import.meta.url.endsWith(".ts") ? "../../dist/sandbox/" : ""}sandbox-parts`, import.meta.url),
);

const unavailable = (reason: string): DevflowError => new DevflowError("no-sandbox", reason);

async function linuxPrograms(env: Env, dir: string): Promise<Partial<SandboxRuntimeConfig>> {
  const [bwrapPath, socatPath] = await Promise.all(
    ["bwrap", "socat"].map((name) => which(name, { path: env.PATH, nothrow: true })),
  );
  if (!bwrapPath || !socatPath) {
    const missing = [!bwrapPath && "bubblewrap", !socatPath && "socat"].filter(Boolean);
    throw unavailable(`The sandbox needs ${missing.join(" and ")}: try "apt install ${missing.join(" ")}".`);
  }
  // Packing a tarball drops the executable bit, and an installed package may be read-only.
  const applyPath = path.join(dir, "apply-seccomp");
  await copyFile(path.join(SANDBOX_PARTS, `apply-seccomp-${process.arch}`), applyPath);
  await chmod(applyPath, 0o500);
  return { bwrapPath, socatPath, seccomp: { applyPath } };
}

/** Starts the process that holds the sandbox runtime. Throws `no-sandbox` where there can be none. */
export async function startRuntime(env: Env): Promise<Runtime> {
  const isLinux = process.platform === "linux" && ["x64", "arm64"].includes(process.arch);
  if (!isLinux && process.platform !== "darwin") {
    throw unavailable("The sandbox runs on macOS, and on Linux or WSL 2 (x64 and arm64).");
  }
  const dir = await mkdtemp(path.join(tmpdir(), "devflow-sandbox-"));
  const removeDir = (): Promise<void> => rm(dir, { recursive: true, force: true });
  const programs = isLinux
    ? await linuxPrograms(env, dir).catch(async (error: unknown) => {
        await removeDir();
        throw error;
      })
    : {};
  // Detached, so that Ctrl-C in a chat does not end it. It ends when its channel closes.
  const host = execa(process.execPath, [path.join(SANDBOX_PARTS, "host.mjs"), dir], {
    cwd: dir,
    // The proxy's sockets are made there.
    env: { ...env, TMPDIR: dir },
    extendEnv: false,
    ipc: true,
    stdin: "ignore",
    detached: true,
    reject: false,
    buffer: { ipc: false },
  });

  const ask = async (command: string, policy: Policy): Promise<string> => {
    const { allowedDomains, allowUnixSockets, socketFolders, ...filesystem } = policy;
    const config = {
      ...programs,
      filesystem,
      // Go on macOS checks certificates through trustd. That is a way out, so it opens only with the network.
      enableWeakerNetworkIsolation: allowedDomains === undefined,
      network: {
        allowedDomains,
        deniedDomains: [],
        allowLocalBinding: true,
        allowAllUnixSockets: allowUnixSockets,
        allowUnixSockets: socketFolders,
      },
      // The runtime searches its working directory with ripgrep, and there is nothing to find in this one.
      ripgrep: { command: "true" },
      javaAgentJarPath: path.join(SANDBOX_PARTS, "srt-proxy-agent.jar"),
    };
    const [reply] = await Promise.all([
      host.getOneMessage() as Promise<WrapReply>,
      host.sendMessage({ command, config }),
    ]).catch(async () => {
      throw unavailable(`The sandbox stopped: ${(await host).message}`);
    });
    if ("error" in reply) throw unavailable(`The sandbox cannot start: ${reply.error}`);
    return reply.wrapped;
  };

  let queue: Promise<unknown> = Promise.resolve();
  return {
    dir,
    wrap(command, policy): Promise<string> {
      const wrapped = queue.then(() => ask(command, policy));
      queue = wrapped.catch(() => undefined);
      return wrapped;
    },
    async close(): Promise<void> {
      await queue;
      if (host.connected) host.disconnect();
      await host;
      await removeDir();
    },
  };
}
