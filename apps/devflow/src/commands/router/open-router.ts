import { Writable } from "node:stream";
import type { FoldOptions } from "@devflow/rtk-router/fold";
import { createRouter, type Router } from "@devflow/rtk-router/router";
import type { Spawn } from "@devflow/rtk-router/spawn";
import { loadSettings } from "../../config/settings.js";

export interface FoldFlags {
  expect?: string[];
  conversation?: string;
  json?: boolean;
}

export async function openRouter(flags: FoldFlags, spawn?: Spawn): Promise<{ router: Router; settings: FoldOptions }> {
  const cwd = process.cwd();
  const { config, plugins } = await loadSettings(cwd, "skip");
  const settings = { ...config.router, rules: plugins.rules, filters: plugins.filters };
  return { router: createRouter({ ...settings, cwd, spawn, conversation: flags.conversation }), settings };
}

/** Where plain output goes. A reader that leaves early, as `head` does, must not change the exit code. */
export function outputStream({ json }: FoldFlags): Writable | undefined {
  if (json) return undefined;
  return new Writable({ write: (chunk, _encoding, done) => process.stdout.write(chunk, () => done()) });
}
