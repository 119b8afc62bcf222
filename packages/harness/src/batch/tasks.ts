// The task file of `devflow batch` and `devflow bench`.
import { existsSync } from "node:fs";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { readText } from "@devflow/core/files";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import * as z from "zod";
import { checkoutRoot } from "../state/folders.js";
import { checkedText } from "../state/user-text.js";

const MAX_TASKS = 2000;

const text = z.string().trim().min(1);
const revision = text.regex(/^[^-:+]/, "Expected a commit, branch or tag");
const repository = text.refine(
  (repo) => !/^https?:\/\/[^/]*@/i.test(repo),
  "A login in a URL would be stored and shown. Use a git credential helper",
);
const entrySchema = z
  .strictObject({
    requirement: text,
    /** Exits with 0 on a branch that meets the requirement. */
    check: text.optional(),
    name: text.optional(),
    repo: repository.optional(),
    /** Makes one task for each. */
    repos: z.array(repository).min(1).optional(),
    base: revision.optional(),
    /** Runs first, and what it changes is committed. */
    setup: text.optional(),
    /** Files that replace the agent's before the check. */
    tests: z.strictObject({ from: revision, paths: z.array(text).min(1) }).optional(),
  })
  .refine(({ repo, repos }) => !(repo && repos), "Give repo or repos, not both")
  .refine(({ tests, check }) => check || !tests, "tests needs a check that runs them");

export type TaskEntry = z.input<typeof entrySchema>;

export interface Task extends Omit<TaskEntry, "repos"> {
  /** An absolute path, or a URL. */
  repo: string;
}

/** `host:path` is ssh's short form. A single letter before the colon is a drive. */
export const isUrl = (repo: string): boolean => /^(https?|ssh|git|file):\/\/|^(\w[\w.-]*@)?\w[\w.-]+:(?!:)/.test(repo);

export const repoName = (repo: string): string =>
  repo
    .replace(/([\\/]?\.git)?[\\/]*$/, "")
    .split(/[\\/:]/)
    .at(-1) || "repo";

/** The checkout that holds a path. */
export function checkoutOf(repo: string): string {
  if (!existsSync(repo)) throw inputError("no-repository", `There is no folder ${repo}.`);
  return checkoutRoot(repo);
}

interface Places {
  /** What errors call the list. */
  source: string;
  /** What a relative `repo` starts from. */
  dir: string;
  /** In the repository of a task that names none. */
  cwd: string;
}

export function parseTasks(value: unknown, { source, dir, cwd }: Places): Task[] {
  const { data, error } = z.array(entrySchema).min(1).safeParse(value);
  if (error) {
    throw inputError(
      "bad-tasks",
      `${source} must be a list of {requirement, check?, name?, repo?, repos?, base?, setup?, tests?}:\n${z.prettifyError(error)}`,
    );
  }
  const count = data.reduce((sum, { repos }) => sum + (repos?.length ?? 1), 0);
  if (count > MAX_TASKS)
    throw inputError("bad-tasks", `${source} has ${count} tasks; the limit is ${MAX_TASKS}. Split it.`);
  return data.flatMap(({ repo, repos, ...task }, at) => {
    checkedText(task.requirement, `requirement of task ${at + 1}`);
    const named = (repos ?? (repo ? [repo] : [])).map((each) => (isUrl(each) ? each : path.resolve(dir, each)));
    return [...new Set(named.length > 0 ? named : [checkoutRoot(cwd)])].map((repo) => ({ ...task, repo }));
  });
}

export async function readTasks(file: string, cwd: string): Promise<Task[]> {
  const source = await readText(file);
  let value: unknown;
  try {
    // Every value is text, even a check such as `true`.
    value = load(source, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    throw inputError("bad-tasks", `${file} is neither YAML nor JSON: ${messageOf(error)}`, error);
  }
  return parseTasks(value, { source: file, dir: path.dirname(file), cwd });
}
