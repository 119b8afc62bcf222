import { createRouter, type Router } from "@devflow/rtk-router";
import { openShell, type Shell } from "@devflow/workspace";

/** How a run or a chat starts commands. The sandbox starts on first use. */
export interface Shells {
  open(): Promise<Shell>;
  /** `native` output is never folded: review and acceptance see everything. */
  router(options?: { native?: boolean; unconfined?: boolean }): Router;
  close(): Promise<void>;
}

export function openShells(
  shellOptions: Parameters<typeof openShell>[0],
  routerOptions: Omit<Parameters<typeof createRouter>[0], "cwd">,
): Shells {
  let shell: Promise<Shell> | undefined;
  const open = (): Promise<Shell> => (shell ??= openShell(shellOptions));
  return {
    open,
    router: ({ native, unconfined } = {}) =>
      createRouter({
        ...routerOptions,
        cwd: shellOptions.dir,
        native: native || routerOptions.native,
        spawn: async (command, request) => (await open())[unconfined ? "unconfinedSpawn" : "spawn"](command, request),
      }),
    close: async () => (await shell)?.close(),
  };
}
