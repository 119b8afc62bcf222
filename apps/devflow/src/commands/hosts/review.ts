import type { Plan } from "@devflow/hosts";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { askLine, hasTerminal } from "../../ui/terminal.js";

export interface ReviewOptions {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

interface ShownChange {
  file: string;
  action: "create" | "change" | "remove";
  diff: string;
}

/** Only a person at a terminal is asked. For a script, running the command is the answer. */
export const isAttended = ({ yes, dryRun }: ReviewOptions): boolean => !yes && !dryRun && hasTerminal();

export async function confirm(question: string): Promise<boolean> {
  return /^(y(es)?)?$/i.test((await askLine(`${question} [Y/n] `)) ?? "no");
}

function describe({ file, before, after }: Plan["files"][number]): ShownChange {
  const [from, to] = [before === null ? "/dev/null" : file, after === null ? "/dev/null" : file];
  // No context: the lines around a change may hold another server's token.
  const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(from, to, before ?? "", after ?? "", undefined, undefined, options);
  return { file, action: before === null ? "create" : after === null ? "remove" : "change", diff };
}

/** Shows the plan, and says whether to carry it out. */
export async function review(
  plan: Plan,
  options: ReviewOptions,
  overview: string[] = [],
): Promise<{ changes: ShownChange[]; approved: boolean }> {
  const changes = plan.files.map(describe);
  const show = options.json ? console.error : console.log;
  if (changes.length > 0 && (!options.json || isAttended(options))) {
    if (overview.length > 0) show(`${overview.join("\n")}\n`);
    // Hundreds of lines are of use only to someone who has yet to decide.
    const diffs = options.dryRun || isAttended(options) ? changes.map(({ diff }) => diff) : [];
    show([...diffs, ...changes.map(({ action, file }) => `${action} ${file}`), ""].join("\n"));
  }
  const asks = changes.length > 0 && isAttended(options);
  // The diff has pushed it off the screen.
  if (asks && overview.length > 0) show(`${overview.join("\n")}\n`);
  return { changes, approved: !options.dryRun && (!asks || (await confirm("Make these changes?"))) };
}
