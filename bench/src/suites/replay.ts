import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { readText } from "@devflow/core/files";
import {
  type Analysis,
  analyze,
  type Experiment,
  HARNESS_LEVERS,
  type HostInstall,
  hostLevers,
  modLevers,
  type Restart,
  type Setup,
  together,
} from "@devflow/ledger/analyze";
import { REREAD_SHARE, ROLLOVER_CHARGES, shouldRollOver } from "@devflow/ledger/policy";
import { classify } from "@devflow/rtk-router/classify";
import { editGate, HOST_INSTALL } from "../../../apps/devflow/src/commands/ledger/host-install.js";
import { percent } from "../../../apps/devflow/src/report/format.js";
import { replayTables, SAVING_HEADER, savingCells } from "../../../apps/devflow/src/report/replay-tables.js";
import { count, dollars } from "../../../apps/devflow/src/ui/format.js";
import { MOD_SAVED_TOKENS } from "../../../packages/hosts/src/figures.js";
import { printTable } from "../measure.js";
import type { Suite } from "../suite.js";

const harness = (restart: Partial<Restart>, rest: Setup = {}): Experiment => ({
  setup: { ...together(HARNESS_LEVERS), restart: { ...HARNESS_LEVERS.rollover.restart, ...restart }, ...rest },
});
const onClaudeCode = (setup: Setup): Experiment => ({ setup, formats: ["claude-code"] });
function install(changes: Partial<HostInstall>, restart: Partial<Restart> = {}): Experiment {
  const levers = hostLevers({ ...HOST_INSTALL, ...changes });
  return onClaudeCode({ ...together(levers), restart: { ...levers.compaction.restart, ...restart } });
}
const withMod = (rest: Setup = {}): Experiment =>
  onClaudeCode({ ...together({ ...hostLevers(HOST_INSTALL), ...modLevers(MOD_SAVED_TOKENS) }), ...rest });
const sweep = (values: number[], entry: (value: number) => [string, Experiment]): Record<string, Experiment> =>
  Object.fromEntries(values.map(entry));

const GROUPS: Record<string, Record<string, Experiment>> = {
  "The harness under other assumptions": {
    [`as shipped: ${percent(REREAD_SHARE)} re-read`]: harness({}),
    ...sweep([0.5, 0.75], (rereadShare) => [`${percent(rereadShare)} re-read`, harness({ rereadShare })]),
    "the model never batches": harness({}, { merges: undefined }),
    "no handoff before waits": harness({ beforeWaits: false }),
    "the recording's cache lifetime": harness({}, { ownCache: false }),
    ...sweep([25, 35, 45, 55, 70], (thousands) => [
      `fixed threshold of ${thousands}K`,
      harness({ due: (size) => shouldRollOver({ ...size, threshold: thousands * 1000 }) }),
    ]),
  },
  "A host install, on Claude Code transcripts": {
    "as installed; the model ignores guidance and nudges": install({}),
    "with the mod, if it shortens these prompts as it does today's": withMod(),
    "with the mod, but the cache is never kept warm": withMod({ warming: undefined }),
    "as installed; the model batches after a nudge": install({ gate: { ...editGate(), nudgeWorks: true } }),
    "as installed; the summary keeps to the length asked": install(
      {},
      { summaryTokens: ROLLOVER_CHARGES.handoffTokens },
    ),
    "as installed; 50% re-read": install({}, { rereadShare: 0.5 }),
    ...sweep([92, 100, 120, 150], (thousands) => [
      `always at ${thousands}K, as with --compact-at`,
      install({ compactAtTokens: thousands * 1000, askFromTokens: {} }),
    ]),
  },
  "The edit gate alone, on Claude Code transcripts": {
    strict: onClaudeCode({ gate: editGate({ mode: "strict" }) }),
    ...sweep([2, 3, 4, 5, 6], (denyAt) => [`deny at round ${denyAt}`, onClaudeCode({ gate: editGate({ denyAt }) })]),
  },
};

/** A folder may say what its transcripts recorded: a `MANIFEST.tsv` with the columns `file` and `inputTokens`. */
async function compareWithManifest(folder: string, { transcripts }: Analysis): Promise<void> {
  const manifest = path.join(folder, "MANIFEST.tsv");
  if (!existsSync(manifest)) return;
  const [header = [], ...rows] = (await readText(manifest))
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const gaps = rows.map((row) => {
    const file = path.join(realpathSync(folder), row[header.indexOf("file")] ?? "");
    const found = transcripts.find((transcript) => transcript.file === file)?.inputTokens ?? 0;
    return Math.abs(found / Number(row[header.indexOf("inputTokens")]) - 1);
  });
  console.log(`Largest gap to the manifest, over ${rows.length} files: ${(Math.max(...gaps) * 100).toFixed(3)}%.`);
}

export const run: Suite = async ({ paths }) => {
  if (paths.length === 0) {
    console.log("Skipped: name a folder of transcripts, as in `npm run bench -- ~/.claude/projects`.");
    return;
  }
  const analysis = await analyze(paths, {
    classify,
    host: HOST_INSTALL,
    experiments: Object.assign({}, ...Object.values(GROUPS)),
  });
  const { transcripts, requests, inputTokens, cost, replay } = analysis;
  console.log(`${transcripts.length} transcripts, ${count(requests)} requests, ${count(inputTokens)} input tokens.`);
  if (requests === 0) return;
  console.log(
    `Recorded cost ${dollars(cost)}; under replay's cache model ${cost === null ? "unknown" : dollars(replay.baselineCost)}.`,
  );
  for (const folder of paths) await compareWithManifest(folder, analysis);
  console.log(`The median transcript saves ${percent(replay.medianInputSaved)} of its input in the harness.\n`);

  for (const { title, header, rows } of replayTables(replay).toReversed()) {
    console.log(`### ${title}\n`);
    printTable(header, rows);
  }
  for (const [title, experiments] of Object.entries(GROUPS)) {
    console.log(`### ${title}\n`);
    const savings = Object.entries(replay.experiments).filter(([name]) => name in experiments);
    printTable(
      ["Replayed", ...SAVING_HEADER, "Restarts", "Denials"],
      savings.map(([name, saving]) => [name, ...savingCells(saving), saving.restarts, saving.denials]),
    );
  }
};
