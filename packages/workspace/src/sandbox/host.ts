// The sandbox runtime lives in a process of its own. It is a singleton, takes over SIGINT, and plants placeholder files
// in its working directory. Here it has an empty folder, and it cleans up even when DevFlow is killed.
import { rm } from "node:fs/promises";
import { SandboxManager, type SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { messageOf } from "@devflow/core/errors";
import { getEachMessage, sendMessage } from "execa";

export interface WrapRequest {
  command: string;
  config: SandboxRuntimeConfig;
}

export type WrapReply = { wrapped: string } | { error: string };

async function wrap({ command, config }: WrapRequest): Promise<WrapReply> {
  try {
    // The proxy is the only way out of the sandbox, so with no host allowed it is never started.
    if (config.network.allowedDomains?.length) await SandboxManager.initialize(config);
    SandboxManager.updateConfig(config);
    return { wrapped: await SandboxManager.wrapWithSandbox(command, "bash") };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

try {
  for await (const request of getEachMessage()) await sendMessage(await wrap(request as WrapRequest));
} finally {
  await SandboxManager.reset();
  const [, , ownFolder] = process.argv;
  if (ownFolder) await rm(ownFolder, { recursive: true, force: true });
}
