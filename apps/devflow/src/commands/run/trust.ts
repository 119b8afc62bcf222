import { printResult } from "../../cli/output.js";
import { CONFIG_FILE, findProjectRoot, loadConfig } from "../../config/load.js";
import { sensitiveSettings, trust } from "../../config/trust.js";
import { plainText } from "../../ui/terminal.js";
import type { OutputFlags } from "./print.js";

export async function trustProject(flags: OutputFlags): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const config = await loadConfig(root);
  const trusted = sensitiveSettings(config);
  const isEmpty = Object.keys(trusted).length === 0;
  if (!isEmpty) await trust(root, config);
  printResult(flags, { root, trusted }, () =>
    isEmpty
      ? `${CONFIG_FILE} sets nothing that needs trust.`
      : plainText(`Trusted in ${root}, until they change:\n${JSON.stringify(trusted, null, 2)}`),
  );
}
