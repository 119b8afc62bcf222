import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { readText } from "@devflow/core/files";
import { git } from "@devflow/workspace";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import * as z from "zod";

const text = z.string().trim().min(1);
const revision = text.regex(/^[^-:+]/, "Expected a commit, branch or tag");
const taskSchema = z.strictObject({
  requirement: text,
  /** Exits with 0 on a branch that meets the requirement. */
  check: text,
  name: text.optional(),
  repo: text.optional(),
  base: revision.optional(),
  setup: text.optional(),
  /** Files that replace the agent's before the check. */
  tests: z.strictObject({ from: revision, paths: z.array(text).min(1) }).optional(),
});

export interface Task extends z.infer<typeof taskSchema> {
  name: string;
  /** The root of its repository, or its URL. */
  repo: string;
}

export const isUrl = (repo: string): boolean => /^(https?|ssh|file):\/\//.test(repo);

/** Every task is checked before any run spends a token. */
export async function readTasks(file: string): Promise<Task[]> {
  const source = await readText(file);
  let value: unknown;
  try {
    // Every value is text, even a check such as `true`.
    value = load(source, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    throw inputError("bad-tasks", `${file} is neither YAML nor JSON: ${messageOf(error)}`, error);
  }
  const parsed = z.array(taskSchema).min(1).safeParse(value);
  if (!parsed.success) {
    throw inputError(
      "bad-tasks",
      `${file} must be a list of {requirement, check, name?, repo?, base?, setup?, tests?}:\n${z.prettifyError(parsed.error)}`,
    );
  }

  const rootOf = (repo: string | undefined, at: number): Promise<string> => {
    const folder = repo ? path.resolve(path.dirname(file), repo) : process.cwd();
    return git(folder, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
      throw inputError("bad-tasks", `Task ${at + 1} of ${file}: ${folder} is not in a git repository.`, error);
    });
  };
  return Promise.all(
    parsed.data.map(async ({ name, repo, ...task }, at) => ({
      ...task,
      name: name ?? `task ${at + 1}`,
      repo: repo && isUrl(repo) ? repo : await rootOf(repo, at),
    })),
  );
}
