import { type Cleaned, clean as cleanUp } from "@devflow/harness";
import { printResult } from "../../cli/output.js";
import { byteSize } from "../../ui/format.js";
import type { OutputFlags } from "./print.js";

function describe({ cleaned, chats, orphans, freed, freedBytes, kept }: Cleaned): string {
  const parts = Object.entries(freed).flatMap(([kind, bytes]) => (bytes > 0 ? `${kind} ${byteSize(bytes)}` : []));
  const ids = [...cleaned, ...chats, ...orphans];
  return [
    ...(ids.length > 0 ? [`Cleaned ${ids.join(", ")}.`] : []),
    freedBytes > 0 ? `Freed ${byteSize(freedBytes)}: ${parts.join(", ")}.` : "There is nothing to clean.",
    ...kept.map((reason) => `Kept: ${reason}.`),
  ].join("\n");
}

export async function clean(id: string | undefined, flags: OutputFlags & { records?: boolean }): Promise<void> {
  const result = await cleanUp({ root: process.cwd(), id, records: flags.records });
  printResult(flags, result, () => describe(result));
}
