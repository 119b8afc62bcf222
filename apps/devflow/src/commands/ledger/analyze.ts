import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { chatsDir, journalsDir, runsDir } from "@devflow/harness/runs";
import { type AnalyzeOptions, analyze, defaultLocations, type Grouping } from "@devflow/ledger/analyze";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { loadSettings } from "../../config/settings.js";
import { adviceFor } from "../../report/advice.js";
import { analysisPage } from "../../report/analysis-page.js";
import { analysisText } from "../../report/analysis-text.js";
import { routerActivity } from "../../report/router-activity.js";
import { sinceInstall } from "../../report/since-install.js";
import { writePage } from "../../report/write-page.js";
import { byteSize } from "../../ui/format.js";
import { periodOf } from "./period.js";
import { readOptions } from "./read-options.js";

const DEFAULT_TOP = 15;

interface AnalyzeFlags {
  json?: boolean;
  html?: string;
  tables?: boolean;
  top?: number;
  by?: Grouping;
  since?: string;
  until?: string;
}

export async function analyzeCommand(named: string[], flags: AnalyzeFlags): Promise<void> {
  const { by, since, until } = flags;
  const period = periodOf(flags);
  const { config, plugins } = await loadSettings(process.cwd(), "skip");
  const readers = plugins.transcriptReaders;
  const paths =
    named.length > 0 ? named : [...defaultLocations(readers), ...ownJournals(findProjectRoot(process.cwd()))];
  const found = await analyze(paths, {
    ...readOptions(config.prices),
    // A plugin's code can neither be sent to a thread nor be known to be unchanged.
    ...(readers.length > 0 ? { readers } : shortcuts(config.prices)),
    ...period,
    by,
    top: flags.top ?? DEFAULT_TOP,
    curves: flags.html ? Number.POSITIVE_INFINITY : 0,
    onProgress: (read, total) => showStatus(`Reading transcripts: ${byteSize(read)} of ${byteSize(total)}`),
  }).finally(() => showStatus(""));
  // An empty period is an answer, not a fault.
  if (found.transcripts.length + found.skipped.outsidePeriod === 0) {
    const where = named.length > 0 ? named.join(", ") : "the hosts' usual folders or this project's runs";
    const faults = found.skipped.unreadable.slice(0, 3).map(({ file, reason }) => `\n${file}: ${reason}`);
    throw inputError(
      "no-transcripts",
      `Found no transcripts in ${where}. Name a file or folder that holds some.${faults.join("")}`,
    );
  }

  const analysis = {
    ...found,
    period: { since, until },
    advice: adviceFor(found),
    sinceInstall: sinceInstall(found.by.session),
    router: routerActivity(found.transcripts),
  };
  if (flags.html !== undefined) {
    await writePage(flags.html, await analysisPage(analysis, by));
    console.error(`Wrote ${flags.html}`);
  }
  printResult(flags, { ...analysis, curves: undefined, by: undefined, avoidable: undefined }, () =>
    analysisText(analysis, by, flags.tables === true || flags.top !== undefined),
  );
}

function shortcuts(prices: AnalyzeOptions["prices"]): Pick<AnalyzeOptions, "cache" | "startWorker"> {
  const worker = new URL("analyze-worker.js", import.meta.url);
  return {
    // A bundled file's name holds a hash of its code and of all that it imports.
    cache: { dir: devflowHome("analyze-cache"), key: import.meta.url },
    startWorker: () => new Worker(worker, { workerData: prices }),
  };
}

function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${text}\u001b[K`);
}

/** The folders that hold the journals of a project's runs and chats. */
function ownJournals(root: string): string[] {
  return [runsDir(root), chatsDir(root)]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((id) => journalsDir(path.join(folder, id))))
    .filter(existsSync);
}
