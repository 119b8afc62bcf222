import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { chatsDir, journalsDir, runsDir } from "@devflow/harness/runs";
import { analyze, defaultLocations } from "@devflow/ledger/analyze";
import { classify } from "@devflow/rtk-router/classify";
import { createRedactor } from "@devflow/workspace/secrets";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { loadSettings } from "../../config/settings.js";
import { analysisPage, analysisText } from "../../report/analysis-views.js";
import { routerActivity } from "../../report/router-activity.js";
import { writePage } from "../../report/write-page.js";
import { HOST_INSTALL } from "./host-install.js";

/** Enough for the stages and explorers of a run. */
const CHARTED_CURVES = 40;

export async function analyzeCommand(
  named: string[],
  options: { json?: boolean; html?: string; top: number },
): Promise<void> {
  const { config, plugins } = await loadSettings(process.cwd(), "skip");
  const readers = plugins.transcriptReaders;
  const paths =
    named.length > 0 ? named : [...defaultLocations(readers), ...ownJournals(findProjectRoot(process.cwd()))];
  const curves = options.html ? CHARTED_CURVES : 0;
  const found = await analyze(paths, {
    readers,
    prices: config.prices,
    classify,
    // A recorded command may hold a key, and pages get shared.
    mask: createRedactor(process.env),
    host: HOST_INSTALL,
    top: options.top,
    curves,
  });
  if (found.transcripts.length === 0) {
    const where = named.length > 0 ? named.join(", ") : "the hosts' usual folders or this project's runs";
    const faults = found.skipped.unreadable.slice(0, 3).map(({ file, reason }) => `\n${file}: ${reason}`);
    throw inputError(
      "no-transcripts",
      `Found no transcripts in ${where}. Name a file or folder that holds some.${faults.join("")}`,
    );
  }

  const analysis = { ...found, router: routerActivity(found.transcripts) };
  if (options.html !== undefined) {
    await writePage(options.html, await analysisPage(analysis));
    console.error(`Wrote ${options.html}`);
  }
  printResult(options, { ...analysis, curves: undefined }, () => analysisText(analysis));
}

/** The folders that hold the journals of a project's runs and chats. */
function ownJournals(root: string): string[] {
  return [runsDir(root), chatsDir(root)]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((id) => journalsDir(path.join(folder, id))))
    .filter(existsSync);
}
