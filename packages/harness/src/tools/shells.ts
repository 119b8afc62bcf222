import { open as openFile } from "node:fs/promises";
import { createRouter, type Router } from "@devflow/rtk-router";
import type { Spawn } from "@devflow/rtk-router/spawn";
import { openShell, type Shell, secretsInGitOutput } from "@devflow/workspace";
import { createRedactor } from "@devflow/workspace/secrets";
import { type CommandResult, SHOWN_BYTES } from "../state/progress.js";

interface RouterChoice {
  /** Output is never folded: review and acceptance see everything. */
  native?: boolean | undefined;
  unconfined?: boolean;
  /** Picks the way to start each command. */
  spawnOf?(shell: Shell): Spawn;
  /** Gets the end of each command's raw output, for the user to see. */
  onResult?(result: CommandResult): void;
}

/** How a run or a chat starts commands. The sandbox starts on first use. */
export interface Shells {
  open(): Promise<Shell>;
  router(choice?: RouterChoice): Router;
  /** Ends the background commands, and says whether there were any. */
  stopJobs(): Promise<boolean>;
  hasJobs(): Promise<boolean>;
  close(): Promise<void>;
}

/** `CI=true` makes many tools colour even piped output. The codes cost tokens, and can split a secret. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\x1b\[[\d;]*m/g;
const SHOWS_HISTORY =
  /\bgit\b.*\b(log|show|diff|blame|grep|cat-file|format-patch|archive|stash|reflog|whatchanged|fast-export)\b/;

export async function tailOf(file: string): Promise<string> {
  const handle = await openFile(file);
  try {
    const position = Math.max(0, (await handle.stat()).size - SHOWN_BYTES);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(SHOWN_BYTES), { position });
    const text = buffer.toString("utf8", 0, bytesRead);
    // The cut may fall inside a secret, whose rest would not be recognised.
    return position > 0 ? text.replace(/^(.*\n|\S*)/, "") : text;
  } finally {
    await handle.close();
  }
}

export function openShells(
  shellOptions: Parameters<typeof openShell>[0],
  routerOptions: Omit<Parameters<typeof createRouter>[0], "cwd">,
): Shells {
  const { redact: redactKnown = (text): string => text } = routerOptions;
  // A clone has the objects of the checkout's stash too.
  const checkout = shellOptions.source ?? shellOptions.dir;
  const fromHistory = new Set<string>();
  let redactHistory = createRedactor({});
  const redact = (text: string): string => redactHistory(redactKnown(text));
  let shell: Promise<Shell> | undefined;
  const open = (): Promise<Shell> => (shell ??= openShell(shellOptions));
  return {
    open,
    router: ({ native, unconfined, spawnOf, onResult } = {}) =>
      createRouter({
        ...routerOptions,
        redact: (text) => redact(text.replaceAll(COLOUR, "")),
        cwd: shellOptions.dir,
        chains: true,
        native: native || routerOptions.native,
        async spawn(command, request): ReturnType<Spawn> {
          const opened = await open();
          const spawn = spawnOf?.(opened) ?? (unconfined ? opened.unconfinedSpawn : opened.spawn);
          const result = await spawn(command, request);
          if (SHOWS_HISTORY.test(command)) {
            for (const secret of await secretsInGitOutput(request.outputFile, checkout)) fromHistory.add(secret);
            redactHistory = createRedactor({}, [], [...fromHistory]);
          }
          onResult?.({ command: redact(command), ...result, output: redact(await tailOf(request.outputFile)) });
          return result;
        },
      }),
    hasJobs: async () => (await shell?.catch(() => undefined))?.jobs.areRunning() ?? false,
    stopJobs: async () => (await (await shell)?.jobs.stopAll()) ?? false,
    close: async () => (await shell)?.close(),
  };
}
