import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { readText } from "@devflow/core/files";
import { git } from "@devflow/workspace";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import * as z from "zod";

const text = z.string().trim().min(1);
const tasksSchema = z
  .array(z.strictObject({ requirement: text, check: text, name: text.optional(), repo: text.optional() }))
  .min(1);

export interface Task {
  name: string;
  requirement: string;
  /** Exits with 0 on a branch that meets the requirement. */
  check: string;
  /** The root of its repository. */
  repo: string;
}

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
  const parsed = tasksSchema.safeParse(value);
  if (!parsed.success) {
    throw inputError(
      "bad-tasks",
      `${file} must be a list of {requirement, check, name?, repo?}:\n${z.prettifyError(parsed.error)}`,
    );
  }

  return Promise.all(
    parsed.data.map(async ({ name, repo, ...task }, at) => {
      const folder = repo ? path.resolve(path.dirname(file), repo) : process.cwd();
      const root = await git(folder, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
        throw inputError("bad-tasks", `Task ${at + 1} of ${file}: ${folder} is not in a git repository.`, error);
      });
      return { ...task, name: name ?? `task ${at + 1}`, repo: root };
    }),
  );
}
