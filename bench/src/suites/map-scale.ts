import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { affectedTests, createCodeMap, preloadNamed, projectMap, searchTool } from "@devflow/code-map";
import { estimateTokens } from "@devflow/core/tokens";
import { callTool } from "@devflow/core/tool";
import { scratchDir } from "@devflow/testkit/scratch";
import { printTable } from "../measure.js";
import type { Suite } from "../suite.js";

const FILES = 100_000;
const FILES_PER_FOLDER = 200;
const REQUIREMENT = "`sharedSum` should round to whole cents";

/** A project in which every file imports one symbol, and every tenth is a test. */
function generate(): string {
  const root = scratchDir({ "lib/sum.ts": "export function sharedSum(a: number, b: number) {\n  return a + b;\n}\n" });
  for (let index = 0; index < FILES; index++) {
    const folder = path.join(root, "src", `part${Math.floor(index / FILES_PER_FOLDER)}`);
    if (index % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(
      path.join(folder, `user${index}${index % 10 === 0 ? ".test" : ""}.ts`),
      `import { sharedSum } from "../../lib/sum.js";\nexport function use${index}() {\n  return sharedSum(${index}, 1);\n}\n`,
    );
  }
  return root;
}

export const run: Suite = async () => {
  const root = generate();
  const search = async (kind: string): Promise<string> =>
    (await callTool(searchTool(createCodeMap({ root })), { queries: [{ kind, q: "sharedSum" }] })).text;
  const questions: Record<string, () => Promise<string>> = {
    definition: () => search("definition"),
    callers: () => search("callers"),
    impact: () => search("impact"),
    "affected tests": async () => (await affectedTests(createCodeMap({ root }), ["lib/sum.ts"])).join("\n"),
    "project map": () => projectMap(createCodeMap({ root }), { requirement: REQUIREMENT }),
    preload: () => preloadNamed(createCodeMap({ root }), REQUIREMENT),
  };
  const rows = [];
  for (const [name, answer] of Object.entries(questions)) {
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const text = await answer();
    if (!/sum\.ts|\.test\.ts/.test(text)) throw new Error(`No answer to ${name}: ${text}`);
    const { user, system } = process.cpuUsage(cpu);
    rows.push([name, (performance.now() - start) / 1000, (user + system) / 1e6, estimateTokens(text)]);
  }
  rmSync(root, { recursive: true });
  console.log(
    `One symbol that ${FILES.toLocaleString("en")} generated files import; one run each, with an empty cache.\n`,
  );
  printTable(["Question", "Seconds", "CPU seconds, without ripgrep", "Estimated tokens"], rows);
};
