import { mkdir } from "node:fs/promises";
import path from "node:path";
import { DevflowError } from "@devflow/core/errors";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { createSpawn, type Spawn } from "@devflow/rtk-router/spawn";
import { childEnv, type Env } from "../environment/secrets.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import { pnpmVariables, withoutProgramsIn } from "../environment/variables.js";
import { withoutStandIn } from "../git/stand-in.js";
import { openSandbox } from "./confined.js";
import { type Jobs, openJobs } from "./jobs.js";

interface ShellOptions {
  /** The run's clone, or the user's checkout in a chat. */
  dir: string;
  /** The user's checkout, when `dir` is a clone of it. */
  source?: string;
  /** A private folder outside `dir`. Commands get its `tmp` as their temporary folder. */
  scratchDir: string;
  sandbox: boolean;
  /** Already trusted: its `sandbox` key widens the sandbox. */
  config: Pick<WorkspaceConfig, "sandbox" | "commandTimeout">;
  /** DevFlow's own environment. Credentials are taken out here. */
  env: Env;
  /** Variables that hold model keys, beside the providers' usual ones. */
  secretNames?: readonly string[];
  /** Paths in `dir` that the next sandboxed command must not change. */
  readOnly?: (() => string[]) | undefined;
}

export interface Shell {
  /** For a model's commands and for checks. */
  spawn: Spawn;
  /** As `spawn`, but with no network, and it writes only temporary files and caches. It fails without a sandbox. */
  readOnlySpawn: Spawn;
  /** A model's background commands. Sandboxed checks cannot reach them, so none passes thanks to a server left running. */
  jobs: Jobs;
  /** For set-up, before any model: it has the network and the package managers' credentials. */
  setupSpawn: Spawn;
  /** For a command that the user approved: no sandbox, and every credential but the model keys. */
  unconfinedSpawn: Spawn;
  /** A private folder outside the tree that commands can write to and DevFlow can read. */
  sharedDir: string;
  close(): Promise<void>;
}

export const VIRTUAL_ENVIRONMENTS: readonly string[] = [".venv", "venv"];
const DEFAULT_TIMEOUT_SECONDS = 600;
const REGISTRY_VARIABLE =
  /^(NPM_|NODE_AUTH_TOKEN$|YARN_|BUN_|COREPACK_|PIP_|UV_|POETRY_|CARGO_REGISTR|GOPROXY$|(HTTPS?|ALL)_PROXY$)/i;

/** The ways in which a run or a chat starts commands in `dir`. */
export async function openShell(options: ShellOptions): Promise<Shell> {
  const { config, env: parentEnv, secretNames = [] } = options;
  const settings = config.sandbox ?? {};
  await mkdir(path.join(options.scratchDir, "tmp"), { recursive: true, mode: 0o700 });
  const realPath = (folder: string): string => resolveLinks(path.resolve(folder));
  const dir = realPath(options.dir);
  const checkout = realPath(options.source ?? dir);

  const envKeeping = (keep: (name: string) => boolean): Record<string, string> => ({
    ...withoutProgramsIn(childEnv(parentEnv, secretNames, keep), [dir]),
    // With hard links, an edit under .venv would change the user's cache and checkout.
    UV_LINK_MODE: "copy",
  });
  const isPassed = (name: string): boolean => settings.passEnv?.includes(name) ?? false;
  const env = envKeeping(isPassed);
  const setupEnv = envKeeping((name) => isPassed(name) || REGISTRY_VARIABLE.test(name));

  const scripts = process.platform === "win32" ? "Scripts" : "bin";
  const projectPrograms = [
    ...VIRTUAL_ENVIRONMENTS.map((name) => path.join(dir, name, scripts)),
    ...(parentEnv.PATH ?? "").split(path.delimiter).filter((entry) => path.isAbsolute(entry) && isInside(dir, entry)),
  ];
  const variables = { CI: "true", PYTHONDONTWRITEBYTECODE: "1" };
  // A clone runs no git hooks, and their installers would fail on its read-only `.git`.
  const setupVariables = { ...variables, HUSKY: "0", LEFTHOOK: "0", SKIP_INSTALL_SIMPLE_GIT_HOOKS: "1" };
  const PATH = [...projectPrograms, env.PATH].join(path.delimiter);

  const sandbox = options.sandbox
    ? await withoutStandIn(() =>
        openSandbox({
          dir,
          checkout,
          scratchDir: realPath(options.scratchDir),
          settings,
          parentEnv,
          env,
          readOnly: options.readOnly,
        }),
      )
    : undefined;
  const plain =
    (whole: Record<string, string>): Spawn =>
    (command, request) =>
      createSpawn({ env: { ...whole, ...pnpmVariables(command, parentEnv, false) } })(command, request);
  const spawnFor = sandbox?.spawnFor ?? ((_purpose, whole, extra): Spawn => plain({ ...whole, ...extra }));
  const timeoutMs = (config.commandTimeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  const limited =
    (spawn: Spawn): Spawn =>
    (command, request) =>
      withoutStandIn(() =>
        spawn(command, { ...request, timeoutMs: Math.min(request.timeoutMs ?? timeoutMs, timeoutMs) }),
      );

  const jobs = openJobs({
    dir,
    logDir: realPath(path.join(options.scratchDir, "jobs")),
    spawn: (...call) => withoutStandIn(() => spawnFor("job", env, { ...variables, PATH })(...call)),
    limited,
    shareNetwork: () => sandbox?.shareNetwork(),
  });
  const refuse: Spawn = () =>
    Promise.reject(new DevflowError("no-sandbox", "Only the sandbox keeps a command from writing."));

  return {
    jobs,
    readOnlySpawn: sandbox ? limited(sandbox.spawnFor("look", env, { ...variables, PATH })) : refuse,
    spawn: limited(spawnFor("work", env, { ...variables, PATH })),
    setupSpawn: limited(spawnFor("setup", setupEnv, { ...setupVariables, PATH })),
    unconfinedSpawn: limited((...call) => plain(envKeeping(() => true))(...call).finally(sandbox?.lookAgain)),
    sharedDir: realPath(path.join(options.scratchDir, "tmp")),
    async close(): Promise<void> {
      await jobs.stopAll();
      await sandbox?.close();
    },
  };
}
