import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { planField, renderHandoff } from "@devflow/handoff";
import type { Store } from "@devflow/harness/runs";
import {
  answerField,
  criteriaField,
  evidenceField,
  findingsField,
  findRun,
  notesField,
  type RunFolders,
} from "@devflow/harness/runs";
import { RunStore } from "@devflow/workflow";
import { printResult } from "../../cli/output.js";
import { renderRunReport } from "../../report/run-page.js";
import { writePage } from "../../report/write-page.js";
import type { OutputFlags } from "./print.js";

const FIELDS = [criteriaField, planField, findingsField, evidenceField, answerField, notesField];

export async function writeReport(folders: RunFolders, file = path.join(folders.dir, "report.html")): Promise<string> {
  const store: Store = new RunStore(folders.dir);
  const { input, status, history } = await store.read();
  const page = await renderRunReport({
    id: folders.id,
    requirement: input.requirement,
    status,
    runDir: folders.dir,
    timeline: history.map(({ stage, startedAt, endedAt, handoff, failure }, index) => ({
      stage,
      attempt: history.slice(0, index + 1).filter((record) => record.stage === stage).length,
      startedAt: startedAt ?? endedAt,
      endedAt,
      outcome: handoff?.outcome ?? "failed",
      handoff: handoff ? renderHandoff(handoff, FIELDS) : (failure ?? ""),
    })),
    checks: history.flatMap(({ stage, facts }) =>
      ((facts?.baseline ?? facts?.checks?.run)?.results ?? []).map(({ command, exitCode, failures }) => ({
        stage,
        command,
        passed: exitCode === 0,
        summary: failures.join("\n"),
      })),
    ),
    diff: (await readTextIfPresent(folders.patch)) ?? "",
  });
  await writePage(file, page);
  return path.resolve(file);
}

export async function report(id: string | undefined, flags: OutputFlags & { out?: string }): Promise<void> {
  const folders = findRun(process.cwd(), id);
  const file = await writeReport(folders, flags.out);
  printResult(flags, { id: folders.id, file }, () => file);
}
