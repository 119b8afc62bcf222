import { classify } from "@devflow/rtk-router/classify";
import { printResult } from "../../cli/output.js";
import { loadSettings } from "../../config/settings.js";
import { commandLine } from "./command-line.js";

export async function route(words: string[], options: { json?: boolean }): Promise<void> {
  // `route "npm test" --json`: after a whole shell line, the flag can only be ours.
  const trailingJson = words.length === 2 && words[1] === "--json" && /\s/.test(words[0] ?? "");
  const command = commandLine(trailingJson ? words.slice(0, 1) : words);
  const { config, plugins } = await loadSettings(process.cwd(), "skip");
  const { shape: _, ...verdict } = classify(command, { tiers: config.router?.tiers, rules: plugins.rules });
  printResult({ json: options.json || trailingJson }, verdict, () => `${verdict.tier}: ${verdict.reason}`);
}
