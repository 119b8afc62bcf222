import path from "node:path";
import type { IsolatedOptions } from "./isolated.js";
import type { ModelRequest, ModelServer } from "./model-server.js";
import { installPeer } from "./peers.js";
import type { ScriptedCall } from "./wire/format.js";

export const EXECUTORS = {
  "claude-code": { spec: "@anthropic-ai/claude-code@2.1.358", key: "ANTHROPIC_API_KEY", model: undefined },
  codebuddy: { spec: "@tencent-ai/codebuddy-code@2.192.0", key: "CODEBUDDY_API_KEY", model: "mock" },
  codex: { spec: "@openai/codex@0.177.4", key: "OPENAI_API_KEY", model: undefined },
};
export type Executor = keyof typeof EXECUTORS;
export const EXECUTOR_NAMES = Object.keys(EXECUTORS) as Executor[];

/** A private copy of the host, a dummy key and the model server's port. */
export async function hostSetting(executor: Executor, server: ModelServer): Promise<IsolatedOptions> {
  const { spec, key } = EXECUTORS[executor];
  const bin = path.join(await installPeer(spec), ".bin");
  return { path: [bin], ports: [server.port], env: { [key]: "dummy", DISABLE_TELEMETRY: "1" }, timeoutMs: 120_000 };
}

/** Calls one of our tools by the name that the host has given it. */
export function hostCall({ tools }: ModelRequest, name: string, input: object | string = {}): ScriptedCall {
  return { name: tools.find((offered) => offered.endsWith(`__${name}`)) ?? name, arguments: input };
}
