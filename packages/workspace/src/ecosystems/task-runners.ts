import { quote } from "shlex";
import { parse as parseToml } from "smol-toml";
import which from "which";
import * as z from "zod";
import { type Folder, textOf } from "./ecosystem.js";

interface TaskRunner {
  program: string;
  run: string;
  files: RegExp;
  tasks(text: string): string[];
  /** A command that runs the task as `old` defined it, unless `now` runs the same. `print` prints `old`. */
  original(change: { task: string; old: string; now: string; print: string }): string | undefined;
}

const ruleNames = (text: string, rule: RegExp): string[] =>
  [...text.matchAll(rule)].flatMap((match) => match[1]?.trim().split(/\s+/) ?? []);

const miseSchema = z.object({
  tasks: z.record(
    z.string(),
    z.union([z.string(), z.array(z.string()), z.looseObject({ run: z.unknown().optional() })]),
  ),
});

/** Each task's commands. A file that mise itself would refuse has none. */
function miseTasks(text: string): Map<string, string[]> {
  try {
    const { tasks } = miseSchema.parse(parseToml(text));
    const commands = (task: (typeof tasks)[string]): string[] =>
      [typeof task === "object" && !Array.isArray(task) ? task.run : task]
        .flat()
        .filter((run) => typeof run === "string");
    return new Map(Object.entries(tasks).map(([name, task]) => [name, commands(task)]));
  } catch {
    return new Map();
  }
}

const recipeOf = (text: string, target: string): string | undefined =>
  text.match(new RegExp(`^(?:[\\w-]+ )*${target}(?: [\\w-]+)* *:(?!=)[^;\\n]*(.*(?:\\n+\\t.*)*)`, "m"))?.[1];

export const TASK_RUNNERS: readonly TaskRunner[] = [
  {
    program: "mise",
    run: "mise run",
    files: /^(\.?mise\.toml|\.?(config\/)?mise\/config\.toml)$/,
    tasks: (text) => [...miseTasks(text).keys()],
    original: ({ task, old, now }) => {
      const [was, is] = [old, now].map((text) => miseTasks(text).get(task)?.join("\n"));
      // Templates need mise to fill them in.
      return was && was !== is && !was.includes("{{") ? `mise exec -- sh -ec ${quote(was)}` : undefined;
    },
  },
  {
    program: "just",
    run: "just",
    files: /^\.?justfile$/i,
    // A recipe counts only if each of its parameters is optional.
    tasks: (text) => ruleNames(text, /^@?([\w-]+)(?: +(?:\*[\w$-]+|[\w$+-]+=\S+?))* *:(?!=)/gm),
    // Imports are found beside the file, so the copy stands in the project.
    original: ({ task, old, now, print }) =>
      now.startsWith(old)
        ? undefined
        : `trap "rm .justfile.old" EXIT; ${print} > .justfile.old && just --justfile .justfile.old ${task}`,
  },
  {
    program: "make",
    run: "make -k",
    files: /^(GNUmakefile|[Mm]akefile)$/,
    tasks: (text) => ruleNames(text, /^([\w -]+):(?!:?=)/gm),
    // New prerequisites and variables are ordinary work; a new recipe is not. A target with none has only the former.
    original: ({ task, old, now, print }) => {
      const recipe = recipeOf(old, task);
      const isSame = recipe ? recipe === recipeOf(now, task) : now.startsWith(old);
      return isSame ? undefined : `${print} | make -k -f - ${task}`;
    },
  },
];

/** The checks of the first installed task runner that has a task for tests. */
export async function taskRunnerChecks(folder: Folder): Promise<string[]> {
  for (const runner of TASK_RUNNERS) {
    const file = folder.files.find((name) => runner.files.test(name));
    if (!file || !(await which(runner.program, { nothrow: true }))) continue;
    const tasks = runner.tasks(await textOf(folder, file));
    const test = ["test", "tests", "check"].find((name) => tasks.includes(name));
    if (!test) continue;
    return [...["typecheck", "lint"].filter((name) => tasks.includes(name)), test].map(
      (name) => `${runner.run} ${name}`,
    );
  }
  return [];
}
