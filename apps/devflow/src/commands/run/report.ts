import { findRun } from "@devflow/harness/runs";
import { printResult } from "../../cli/output.js";
import { writeRunPage } from "../../report/run-page.js";
import type { OutputFlags } from "./print.js";

export async function report(id: string | undefined, flags: OutputFlags & { out?: string }): Promise<void> {
  const folders = findRun(process.cwd(), id);
  const file = await writeRunPage(folders, flags.out);
  printResult(flags, { id: folders.id, file }, () => file);
}
