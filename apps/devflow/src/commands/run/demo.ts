import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { writeAtomic } from "@devflow/core/files";
import { startRun } from "@devflow/harness";
import { findRun } from "@devflow/harness/runs";
import { git } from "@devflow/workspace";
import { EXAMPLE_FILES, REQUIREMENT } from "../../demo/example.js";
import { demoReplies } from "../../demo/script.js";
import { writeRunPage } from "../../report/run-page.js";
import { hasTerminal, say } from "../../ui/terminal.js";
import { type OutputFlags, printOutcome } from "./print.js";
import { driveInTerminal } from "./session.js";

const PACE_MS = 400;
const NOTICE =
  "The model's replies are replayed from a script and their tokens are estimated. The edits, tests and commits are real.";

async function createExample(): Promise<string> {
  const root = await realpath(await mkdtemp(path.join(tmpdir(), "devflow-demo-")));
  for (const [name, content] of Object.entries(EXAMPLE_FILES)) await writeAtomic(path.join(root, name), content);
  await git(root, ["init", "--quiet", "--initial-branch=main"]);
  await git(root, ["add", "--all"]);
  const identity = ["user.name=DevFlow", "user.email=devflow@localhost", "commit.gpgsign=false"].flatMap((setting) => [
    "-c",
    setting,
  ]);
  await git(root, [...identity, "commit", "--quiet", "--message", "Add the orders service"]);
  return root;
}

export async function demo(flags: OutputFlags): Promise<void> {
  const root = await createExample();
  say(`DevFlow demo. ${NOTICE}\n\n${REQUIREMENT}\n`);
  const run = await driveInTerminal(startRun, {
    root,
    requirement: REQUIREMENT,
    size: "full",
    model: replayModel({ replies: demoReplies, delayMs: hasTerminal() ? PACE_MS : 0 }),
    // Only bundled code runs here, so the demo needs no sandbox and no consent.
    sandbox: false,
    homeSkills: false,
    ask({ text }) {
      say(`\n${text}\nThe demo approves for you.\n`);
      return { approved: true };
    },
  });
  const places = `Repository: ${root}, branch ${run.branch}\nReport: ${await writeRunPage(findRun(root, run.id))}`;
  say(flags.json ? places : "");
  printOutcome(run, flags, `${places}\n${NOTICE}`);
}
