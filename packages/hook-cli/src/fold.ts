import { MIN_FOLD_BYTES } from "@devflow/rtk-router/limits";
import type { Job } from "./job.js";
import { readHookSettings } from "./settings.js";
import { conversationFile, digest, isFirstToClaim } from "./state.js";
import type { Decision } from "./types.js";

/** In place of output that the host would cut to a short preview, without its ending. */
const CUT_OUTPUT_TOKENS = 2000;
const HOST_CUT = /^\.\.\. \[\d+ characters truncated\] \.\.\.$/m;

export async function foldOutput({ event, options }: Job<"command">): Promise<Decision | undefined> {
  const { command, exitCode, output, session } = event;
  if (output === undefined || (typeof output === "string" && Buffer.byteLength(output) < MIN_FOLD_BYTES))
    return undefined;
  if (event.call && !isFirstToClaim(conversationFile(event, `${digest(event.call)}.folded`))) return undefined;
  const [{ router }, { foldFinished }] = await Promise.all([
    readHookSettings(event.dir),
    import("@devflow/rtk-router/fold"),
  ]);
  const maxTokens = router.maxTokens ?? (typeof output === "string" ? undefined : CUT_OUTPUT_TOKENS);
  const text = await foldFinished(
    {
      command,
      exitCode,
      output,
      conversation: session,
      isPartial: typeof output === "string" && HOST_CUT.test(output),
    },
    { ...router, ...options.folding, maxTokens, chains: true },
  );
  return text === undefined ? undefined : { kind: "output", text, exitCode };
}
