import { namesAnIssue, type StartOptions, startReview, startRun } from "@devflow/harness";
import { checkoutRoot } from "@devflow/harness/runs";
import { readPlan, readRequirement } from "./inputs.js";
import { harnessOptions } from "./options.js";
import { printOutcome } from "./print.js";
import { driveInTerminal, type SessionFlags } from "./session.js";

interface StartFlags
  extends SessionFlags,
    Pick<StartOptions, "size" | "from" | "issue" | "comments" | "gates" | "includeDirty" | "inPlace"> {
  file?: string;
  plan?: string;
}

export async function run(words: string[], { file, ...flags }: StartFlags): Promise<void> {
  // Outside a repository, say so before waiting for stdin.
  checkoutRoot(process.cwd(), flags.inPlace);
  const [word = "", ...rest] = words;
  // Only on its own: "404 pages need a title" names no issue.
  const isIssue = !flags.issue && rest.length === 0 && namesAnIssue(word);
  const [issue, own] = isIssue ? [word, []] : [flags.issue, words];
  const isQuotedOnly = (issue !== undefined || flags.comments) && own.length === 0 && !file;
  const requirement = isQuotedOnly ? "" : await readRequirement(own, file);
  const plan = flags.plan === undefined ? undefined : await readPlan(flags.plan);
  printOutcome(await driveInTerminal(startRun, { ...(await harnessOptions(flags)), requirement, issue, plan }), flags);
}

export async function review(words: string[], flags: SessionFlags & { base: string }): Promise<void> {
  const options = { ...(await harnessOptions(flags)), requirement: words.join(" ") };
  printOutcome(await driveInTerminal(startReview, options), flags);
}
