import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { diffRun, type StartOptions, startRun } from "@devflow/harness";
import { snapshot } from "@devflow/workspace";
import { execa } from "execa";
import * as z from "zod";

/** A task's other fields, such as its patch and its tests, are the answer. They are dropped here. */
const taskSchema = z.object({
  instance_id: z.string().regex(/^\w[\w.-]*$/),
  repo: z.string().regex(/^\w[\w.-]*\/[\w.-]+$/),
  base_commit: z.string().regex(/^[\da-f]{40,64}$/),
  problem_statement: z.string(),
});
type Task = z.infer<typeof taskSchema>;

export interface PredictOptions {
  /** A JSON array of tasks, or one task a line. */
  tasks: string;
  /** The predictions file. Tasks that it already has are skipped. */
  out: string;
  /** What the predictions call the system. */
  name: string;
  /** The address or folder that holds each `OWNER/NAME`. */
  repos: string;
  /** Only the task with this id. */
  instance?: string | undefined;
  /** A checkout that is ready for that one task, such as `/testbed` in its container. */
  folder?: string | undefined;
  run: Omit<StartOptions, "root">;
  log(line: string): void;
}

function recordsIn(file: string): Record<string, unknown>[] {
  const text = readFileSync(file, "utf8").trim();
  if (text.startsWith("[")) return JSON.parse(text);
  return text.split("\n").flatMap((line) => (line.trim() ? JSON.parse(line) : []));
}

/** Fetches one commit alone, since later history holds the fix. */
async function checkOut({ instance_id, repo, base_commit }: Task, { out, repos }: PredictOptions): Promise<string> {
  const cwd = path.resolve(`${out}.checkouts`, instance_id);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  const source = `${existsSync(repos) ? path.resolve(repos) : repos}/${repo}`;
  await execa({ cwd })`git init --quiet`;
  await execa({ cwd })`git fetch --quiet --depth=1 -- ${source} ${base_commit}`;
  await execa({ cwd })`git checkout --quiet --detach ${base_commit}`;
  return cwd;
}

/** The run's change as `git apply` takes it. The run's own diff is for reading: it leaves out binary content. */
async function patchOf(root: string, id: string, before: string): Promise<string> {
  const files = (await diffRun({ root, id })).files.flatMap(({ file, movedFrom }) => [file, movedFrom ?? []].flat());
  const code = files.filter((file) => !file.startsWith(".devflow/"));
  if (code.length === 0) return "";
  const git = execa({ cwd: root, stripFinalNewline: false });
  return (await git`git --literal-pathspecs diff-tree -r --binary ${before} ${await snapshot(root)} -- ${code}`).stdout;
}

async function solve(task: Task, options: PredictOptions): Promise<string> {
  const root = options.folder ?? (await checkOut(task, options));
  const before = await snapshot(root);
  // An issue is other people's text, so it has none of the user's authority.
  const asked = { requirement: task.problem_statement, ownWords: "Resolve this issue." };
  const run = await startRun({ ...options.run, ...asked, root, inPlace: true, yes: true });
  const patch = await patchOf(root, run.id, before);
  if (run.status === "paused" && !patch) throw new Error(run.reason ?? run.question);
  options.log(`${task.instance_id}: ${run.status}, proof ${run.proof ?? "none"}, cost ${run.usage.cost ?? "unknown"}`);
  return patch;
}

/** Appends a prediction for each task. Returns the ids of those that could not be tried, which a second call tries again. */
export async function predict(options: PredictOptions): Promise<string[]> {
  const { out, instance } = options;
  const all = z.array(taskSchema).parse(recordsIn(options.tasks));
  const tasks = all.filter(({ instance_id }) => instance === undefined || instance_id === instance);
  if (tasks.length === 0) throw new Error(`${options.tasks} has no task ${instance ?? "at all"}.`);
  if (options.folder && tasks.length > 1) throw new Error("A folder serves one task. Name it with --instance.");
  const done = new Set((existsSync(out) ? recordsIn(out) : []).map(({ instance_id }) => instance_id));
  const untried: string[] = [];
  for (const task of tasks.filter(({ instance_id }) => !done.has(instance_id))) {
    const { instance_id } = task;
    try {
      const prediction = { instance_id, model_name_or_path: options.name, model_patch: await solve(task, options) };
      appendFileSync(out, `${JSON.stringify(prediction)}\n`);
    } catch (error) {
      options.log(`${instance_id}: no prediction. ${error instanceof Error ? error.message : error}`);
      untried.push(instance_id);
    }
  }
  return untried;
}
