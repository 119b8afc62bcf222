import type { CodeMap } from "@devflow/code-map";
import { ask, createCodeMap, type Query, Reader } from "@devflow/code-map/queries";
import { devflowHome } from "@devflow/core/home";
import { EXIT, printResult } from "../../cli/output.js";
import { loadSettings } from "../../config/settings.js";

const DEFAULT_TOKENS = 4000;

export interface MapOptions {
  path?: string;
  depth?: number;
  maxTokens?: number;
  json?: boolean;
}

async function openMap(): Promise<CodeMap> {
  const root = process.cwd();
  const { languages, backends } = (await loadSettings(root, "skip")).plugins;
  return createCodeMap({ root, languages, backend: backends[0], cacheDir: devflowHome("code-map") });
}

export async function runQuery(query: Query, options: MapOptions): Promise<void> {
  const { data, render } = await ask(await openMap(), query);
  printResult(options, data, () => render(options.maxTokens ?? DEFAULT_TOKENS));
}

export async function runRead(targets: string[], options: MapOptions): Promise<void> {
  const map = await openMap();
  if (options.json) return printResult(options, await map.read(...targets), String);
  const { text, failures } = await new Reader(map, { maxTokens: options.maxTokens }).read(targets);
  console.log(text);
  if (failures > 0) process.exitCode = EXIT.badInput;
}
