import { inputError } from "@devflow/core/errors";
import { sandboxSupport } from "@devflow/workspace";
import { confirm } from "../ui/terminal.js";

/** Whether to use the sandbox. Going without it takes `--no-sandbox` or a yes at the terminal; `--yes` is not enough. */
export async function decideSandbox(wanted: boolean | undefined): Promise<boolean> {
  if (wanted === false) return false;
  const support = await sandboxSupport();
  if (support.available) return true;
  const problem = `No sandbox is available. ${support.reason}`;
  if (await confirm(`${problem}\nRun model-written commands with your own rights?`)) return false;
  throw inputError("no-sandbox", `${problem}\nPass --no-sandbox to run model-written commands with your own rights.`);
}
