import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { analyze } from "@devflow/ledger/analyze";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { installPeer } from "@devflow/testkit/peers";
import { scratchDir } from "@devflow/testkit/scratch";
import { median, printTable } from "../measure.js";
import type { Suite } from "../suite.js";

const PEER = "ccusage@20.0.24";
/** GNU time also sees the memory of ccusage's native child. */
const TIME = "/usr/bin/time";
const ROUNDS = 3;
const CASES = [
  { name: "10 MB", bytes: 1e7, oneFile: false },
  { name: "100 MB", bytes: 1e8, oneFile: false },
  { name: "1 GB", bytes: 1e9, oneFile: false },
  { name: "1 GB in one file", bytes: 1e9, oneFile: true },
];

/** A home folder with copies of the transcripts. Each copy gets its own ids, or it would be counted only once. */
function fillHome(texts: string[], bytes: number, oneFile: boolean): string {
  const home = scratchDir({}, "analyze-");
  const folder = path.join(home, ".claude", "projects", "bench");
  mkdirSync(folder, { recursive: true });
  for (let copy = 0, written = 0; written < bytes; copy++) {
    const text = `${texts[copy % texts.length]?.replaceAll(/"(msg|req)_/g, `"$1_${copy}_`)}\n`;
    appendFileSync(path.join(folder, `${oneFile ? 0 : copy}.jsonl`), text);
    written += Buffer.byteLength(text);
  }
  return home;
}

interface Sample {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  stdout: string;
}

async function measure(args: string[], home: string): Promise<Sample> {
  const { stdout, stderr, failed } = await runIsolated(TIME, ["-f", "%e %U %S %M", "node", ...args], {
    home,
    cwd: home,
  });
  if (failed) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  const [seconds = 0, user = 0, system = 0, kilobytes = 0] = (stderr.trim().split("\n").at(-1) ?? "")
    .split(" ")
    .map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024, stdout };
}

export const run: Suite = async ({ paths }) => {
  const files = (await analyze(paths)).transcripts
    .filter(({ format }) => format === "claude-code")
    .map(({ file }) => file);
  if (files.length === 0 || !existsSync(TIME) || !canIsolate()) {
    console.log("Skipped: it needs a folder of Claude Code transcripts, GNU time and a network namespace.");
    return;
  }
  const texts = files.map((file) =>
    (file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file)).toString(),
  );
  const tools = [
    {
      name: "devflow analyze, first run",
      args: [DEVFLOW_BIN, "analyze", "--json"],
      input: (json: string): number => JSON.parse(json).inputTokens,
    },
    {
      name: "devflow analyze, again",
      args: [DEVFLOW_BIN, "analyze", "--json"],
      input: (json: string): number => JSON.parse(json).inputTokens,
    },
    {
      name: PEER,
      args: [path.join(await installPeer(PEER), ".bin", "ccusage"), "claude", "daily", "--json", "--offline"],
      input: (json: string): number => JSON.parse(json).totals.totalTokens - JSON.parse(json).totals.outputTokens,
    },
  ];

  const rows: (string | number)[][] = [];
  for (const { name, bytes, oneFile } of CASES) {
    const home = fillHome(texts, bytes, oneFile);
    try {
      const lanes = tools.map((tool) => ({ tool, samples: [] as Sample[] }));
      for (let round = 0; round < ROUNDS; round++) {
        rmSync(path.join(home, ".local", "state", "devflow"), { recursive: true, force: true });
        for (const { tool, samples } of lanes) samples.push(await measure(tool.args, home));
      }
      for (const { tool, samples } of lanes) {
        const times = (["seconds", "cpuSeconds"] as const).map((key) =>
          median(samples.map((sample) => sample[key])).toFixed(2),
        );
        rows.push([
          name,
          tool.name,
          ...times,
          Math.max(...samples.map(({ megabytes }) => megabytes)),
          tool.input(samples[0]?.stdout ?? ""),
        ]);
      }
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  }
  printTable(["Input", "Tool", "Seconds", "CPU seconds", "Peak MB", "Input tokens counted"], rows);
};
