import { messageOf } from "@devflow/core/errors";
import { execa } from "execa";
import { childEnv, type Env } from "../environment/secrets.js";
import { withoutProgramsIn } from "../environment/variables.js";
import { type Runtime, startRuntime } from "./runtime.js";

type SandboxSupport = { available: true } | { available: false; reason: string };

/** Runs one real command in the sandbox: containers and hardened kernels can have every program and still refuse. */
export async function sandboxSupport(parentEnv: Env = process.env): Promise<SandboxSupport> {
  const env = withoutProgramsIn(childEnv(parentEnv), []);
  let runtime: Runtime | undefined;
  try {
    runtime = await startRuntime(env);
    const nothing = { allowWrite: [], denyWrite: [], denyRead: [], allowRead: [], allowedDomains: [] };
    const command = await runtime.wrap("true", { ...nothing, allowUnixSockets: false });
    const { failed, stderr } = await execa("bash", ["-c", command], { env, extendEnv: false, reject: false });
    if (!failed) return { available: true };
    const advice = process.platform === "linux" ? " It needs unprivileged user namespaces." : "";
    return { available: false, reason: `This system refuses to start the sandbox (${stderr.trim()}).${advice}` };
  } catch (error) {
    return { available: false, reason: messageOf(error) };
  } finally {
    await runtime?.close();
  }
}
