import path from "node:path";
import { parseDocument } from "yaml";
import * as z from "zod";
import { type Folder, textOf } from "./ecosystem.js";

export interface CiCommand {
  /** From the root, which is ".". */
  folder: string;
  command: string;
}

const text = z.string().optional().catch(undefined);
const defaults = z
  .object({ run: z.object({ "working-directory": text }) })
  .optional()
  .catch(undefined);
const steps = z.array(z.object({ run: text, "working-directory": text })).catch([]);
const workflowSchema = z.object({
  on: z.unknown(),
  defaults,
  jobs: z.record(z.string(), z.object({ defaults, steps })),
});
const gitlabSchema = z.record(z.string(), z.object({ script: z.array(text) }).catch({ script: [] }));

/** The simple commands of a script, each with the folder that `cd` has led to. */
function commandsIn(script = "", start = "."): CiCommand[] {
  let folder = path.posix.join(start, ".");
  return script
    .replaceAll("\\\n", " ")
    .split(/\n|&&/)
    .flatMap((line) => {
      const command = line.trim();
      const target = /^cd (\S+)$/.exec(command)?.[1];
      if (target) folder = path.posix.join(folder, target, ".");
      return target || !command ? [] : [{ folder: folder.replace(/\/$/, ""), command }];
    });
}

function fromWorkflow(data: unknown): CiCommand[] {
  const workflow = workflowSchema.safeParse(data).data;
  if (!workflow || !/push|pull_request|workflow_call/.test(JSON.stringify(workflow.on))) return [];
  return Object.values(workflow.jobs).flatMap((job) =>
    job.steps.flatMap((step) => {
      const place = [step, job.defaults?.run, workflow.defaults?.run].find((level) => level?.["working-directory"]);
      return commandsIn(step.run, place?.["working-directory"]);
    }),
  );
}

const fromGitlab = (data: unknown): CiCommand[] =>
  Object.values(gitlabSchema.safeParse(data).data ?? {}).flatMap(({ script }) => commandsIn(script.join("\n")));

/** What GitHub Actions or GitLab runs on a change: evidence of which checks count. */
export async function ciCommands(root: Folder): Promise<CiCommand[]> {
  const files = root.files.filter((name) => /^(\.github\/workflows\/[^/]+|\.gitlab-ci)\.ya?ml$/.test(name));
  const found = files.map(async (name) => {
    const document = parseDocument(await textOf(root, name));
    const data: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    return name.startsWith(".github") ? fromWorkflow(data) : fromGitlab(data);
  });
  // A file that CI itself would refuse is no evidence.
  return (await Promise.all(found.map((commands) => commands.catch(() => [])))).flat();
}

/** A project's script or a known runner, with nothing that only CI could fill in. */
const RUNS_TESTS =
  /^((ba)?sh |node |python3? )?(\.\/)?([\w.-]+\/)*[\w-]*tests?[\w-]*(\/[\w/.-]+|\.\w+)( |$)|^\.\/[\w/-]*test|^(make|just|mix|swift|zig build|dart|flutter|deno|sbt|stack|cabal|dune) [\w-]*(test|unit)|^(python3? -m )?(pytest|unittest)\b|^(bats|prove|busted) /;

export const ciTestCommand = ({ ci = [] }: Folder): string | undefined =>
  ci.find((command) => RUNS_TESTS.test(command) && !/[$`]|e2e|deploy|publish|release/.test(command));
