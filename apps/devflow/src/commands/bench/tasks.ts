import { inputError } from "@devflow/core/errors";
import { type Task as BatchTask, isUrl, readTasks as readTaskFile, repoName } from "@devflow/harness/batch";
import { git } from "@devflow/workspace";

export interface Task extends BatchTask {
  name: string;
  check: string;
  /** The root of its repository, or its URL. */
  repo: string;
}

/** Every task is checked before any run spends a token. */
export async function readTasks(file: string): Promise<Task[]> {
  const tasks = await readTaskFile(file, process.cwd());
  return Promise.all(
    tasks.map(async ({ name, repo, check, ...task }, at) => {
      const fault = (text: string, cause?: unknown): Error =>
        inputError("bad-tasks", `Task ${at + 1} of ${file}: ${text}`, cause);
      if (!check) throw fault("bench needs a check, to tell whether it was solved.");
      const root = isUrl(repo)
        ? repo
        : await git(repo, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
            throw fault(`${repo} is not in a git repository.`, error);
          });
      const isShared = tasks.some((other) => other.name === name && other.repo !== repo);
      return {
        ...task,
        check,
        repo: root,
        name: name ? `${name}${isShared ? ` (${repoName(repo)})` : ""}` : `task ${at + 1}`,
      };
    }),
  );
}
