import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { writeAtomic } from "@devflow/core/files";
import { developWorkflow } from "@devflow/workflow";
import { git } from "@devflow/workspace";
import { type OutputFlags, printRun } from "../commands/run/print.js";
import { writeReport } from "../commands/run/report.js";
import { driveInTerminal } from "../commands/run/session.js";
import { createRun } from "../commands/run/start.js";
import { loadSettings } from "../config/settings.js";
import { projectInstructions } from "../harness/instructions.js";
import { newRunId, runFolders } from "../run/folders.js";
import { describeQuestion } from "../run/question.js";
import { hasTerminal, say } from "../ui/terminal.js";
import { EXAMPLE_FILES, REQUIREMENT } from "./example.js";
import { demoReplies } from "./script.js";

const PACE_MS = 400;
const NOTICE =
  "The model's replies are replayed from a script and their tokens are estimated. The edits, tests and commits are real.";

async function createExample(): Promise<{ root: string; commit: string }> {
  const root = await realpath(await mkdtemp(path.join(tmpdir(), "devflow-demo-")));
  for (const [name, content] of Object.entries(EXAMPLE_FILES)) await writeAtomic(path.join(root, name), content);
  await git(root, ["init", "--quiet", "--initial-branch=main"]);
  await git(root, ["add", "--all"]);
  const identity = ["user.name=DevFlow", "user.email=devflow@localhost", "commit.gpgsign=false"].flatMap((setting) => [
    "-c",
    setting,
  ]);
  await git(root, [...identity, "commit", "--quiet", "--message", "Add the orders service"]);
  return { root, commit: await git(root, ["rev-parse", "HEAD"]) };
}

export async function demo(flags: OutputFlags): Promise<void> {
  const { root, commit } = await createExample();
  const folders = runFolders(root, newRunId());
  say(`DevFlow demo. ${NOTICE}\n\n${REQUIREMENT}\n`);
  await createRun(folders, {
    workflow: developWorkflow,
    gates: ["scope"],
    input: { requirement: REQUIREMENT, commit, size: "full" },
  });

  const model = replayModel({ replies: demoReplies, delayMs: hasTerminal() ? PACE_MS : 0 });
  // Only bundled code runs here, so the demo needs no sandbox and no consent.
  const setup = {
    settings: await loadSettings(root, "skip"),
    options: {},
    sandbox: false,
    instructions: await projectInstructions(root, say),
    homeSkills: false,
    modelFor: () => model,
  };
  await driveInTerminal(folders, setup, flags, (state) => {
    say(`\n${describeQuestion(state)}\nThe demo approves for you.\n`);
    return { approved: true };
  });
  const places = `Repository: ${root}, branch ${folders.branch}\nReport: ${await writeReport(folders)}`;
  say(flags.json ? places : "");
  await printRun(folders, flags, { setExitCode: true, closing: `${places}\n${NOTICE}` });
}
