import { stripVTControlCharacters } from "node:util";
import { formattingCommands, type Verdict } from "@devflow/workspace";
import { commandWatch } from "../state/progress.js";
import type { Stage } from "./stage.js";

/** Proves the change. If the project's formatter objects to a changed file, a program mends that, not a paid request. */
export async function proveFormatted(
  { artifacts, checker, shells, report, signal }: Stage,
  changed: string[],
): Promise<Verdict> {
  const verdict = await checker.prove();
  if (verdict.status !== "failed") return verdict;
  const failing = verdict.run.results.filter(({ exitCode }) => exitCode !== 0);
  const outputs = await Promise.all(failing.map(({ artifact }) => artifacts.read(artifact)));
  const commands = formattingCommands(stripVTControlCharacters(outputs.join("\n")), changed);
  const { onCommand, onResult } = commandWatch(report);
  for (const command of commands) {
    onCommand(command);
    await shells.router({ onResult }).run(command, { signal });
  }
  return commands.length > 0 ? checker.prove() : verdict;
}
