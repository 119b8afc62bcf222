import { appendFile, mkdir, rmdir } from "node:fs/promises";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { createSpawn, type Spawn } from "@devflow/rtk-router/spawn";
import { quote } from "shlex";
import { projectKey } from "../disk/folders.js";
import type { WorkspaceConfig } from "../environment/settings.js";
import {
  cacheVariables,
  gradlePrelude,
  gradleVariables,
  homeOf,
  pnpmVariables,
  storesFilledBy,
} from "../environment/variables.js";
import { sandboxFilters } from "./git-filters.js";
import { cleanedGitSettings } from "./git-settings.js";
import { hiddenNote } from "./hidden-note.js";
import { configuredPaths, findHiddenPaths, privateSettings } from "./hidden-paths.js";
import { withLastMounts } from "./last-mounts.js";
import { findNeeds, type Needs } from "./needs.js";
import { throughNeighbours } from "./neighbours.js";
import { ownSocketsOnly } from "./own-sockets.js";
import { packageCaches } from "./package-caches.js";
import { linkedToStores, protect } from "./protected-paths.js";
import { type Policy, SANDBOX_PARTS, startRuntime } from "./runtime.js";
import { openSharedNetwork, type SharedNetwork } from "./shared-network.js";
import { withStagedVersions } from "./staged-versions.js";
import { gitSettings, registrySettings } from "./toolchain-homes.js";
import { withGoSettings } from "./toolchain-settings.js";
import { tsxVariables } from "./tsx-shim.js";
import { closedFolders, View } from "./view.js";

interface ConfinedOptions {
  dir: string;
  checkout: string;
  scratchDir: string;
  settings: NonNullable<WorkspaceConfig["sandbox"]>;
  /** DevFlow's own environment, which says where credentials and stores are. No command gets it. */
  parentEnv: NodeJS.ProcessEnv;
  env: Record<string, string>;
  readOnly?: (() => string[]) | undefined;
}

/** `look` can change nothing but temporary files and caches. `job` is `work` on the shared network, once there is one. */
type Purpose = "work" | "setup" | "look" | "job";

interface Sandbox {
  /** `env` is the whole environment. `variables` are set inside the sandbox only. */
  spawnFor(purpose: Purpose, env: Record<string, string>, variables: Record<string, string>): Spawn;
  /** For when the user may have installed or linked something. */
  lookAgain(): void;
  shareNetwork(): Promise<boolean>;
  close(): Promise<void>;
}

/** The runtime reads these as a pattern, and has no way to escape them. */
const GLOB_CHARACTERS = /[*?[\]]/g;

function withVariables(command: string, variables: Record<string, string>): string {
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`);
  return `export ${assignments.join(" ")}; ${command}`;
}

export async function openSandbox(options: ConfinedOptions): Promise<Sandbox> {
  const { dir, checkout, scratchDir, settings, parentEnv } = options;
  const tmp = path.join(scratchDir, "tmp");
  const project = projectKey(checkout);
  // Set-up has the network, so it never runs from a cache that a model's command could write.
  const cacheOf = (purpose: Purpose): string =>
    resolveLinks(devflowHome("cache", project, purpose === "setup" ? purpose : "work"));
  const odd = [dir, tmp, cacheOf("work")].find((folder) => folder.search(GLOB_CHARACTERS) >= 0);
  if (odd) throw inputError("bad-sandbox-path", `The sandbox cannot protect ${odd}: its path holds *, ?, [ or ].`);

  const configured = (names?: string[]): string[] => configuredPaths(parentEnv, dir, names);
  const home = homeOf(parentEnv);
  const closed = closedFolders(home, settings.allowUnixSockets ?? false);
  const system = new View(closed, []);
  const systemSecrets = privateSettings();
  let needs: Promise<Needs> | undefined;
  const filters = await sandboxFilters(dir, scratchDir, tmp);
  const confineSockets = settings.allowUnixSockets ? undefined : await ownSocketsOnly(options.env);
  const runtime = await startRuntime(options.env);

  const caches = packageCaches();
  let network: SharedNetwork | undefined;
  /** Those of the commands that still run, as one in the background does. */
  const protections = new Set<Awaited<ReturnType<typeof protect>>>();

  const spawnFor: Sandbox["spawnFor"] = (purpose, env, variables) => async (command, request) => {
    const isSetup = purpose === "setup";
    const granted = purpose === "look" ? {} : settings;
    const removed: string[] = [];
    if (network) for (const earlier of protections) removed.push(...(await earlier.sweep()));
    const writable = [
      ...(purpose === "look" ? [] : [dir]),
      tmp,
      cacheOf(purpose),
      ...(isSetup ? storesFilledBy(command, withGoSettings(parentEnv)) : []),
    ];
    await Promise.all(writable.map((folder) => mkdir(folder, { recursive: true }).catch(() => undefined)));
    const allowWrite = [...writable, ...configured(granted.allowWrite)].map(resolveLinks);
    const allowRead = configured(settings.allowRead);
    needs ??= findNeeds(withGoSettings(options.env), checkout, (file) => system.shows(file));
    const { paths, projects } = await needs;
    const ownFiles = [scratchDir, runtime.dir, SANDBOX_PARTS, ...throughNeighbours(checkout, dir, paths)];
    const view = new View(
      closed,
      [...paths, ...ownFiles, ...gitSettings(parentEnv), ...registrySettings(parentEnv)],
      [dir, checkout, ...allowWrite, ...allowRead],
    );
    const [hidden, protection] = await Promise.all([
      findHiddenPaths(parentEnv, { dir, checkout, projects, view }),
      protect(dir, scratchDir),
    ]);
    const forSetup = [...hidden.registrySettings, ...systemSecrets.filter((file) => !view.leadsOn(file))];
    const secrets = [...hidden.secrets, ...(isSetup ? [] : forSetup)].filter((file) => !allowRead.includes(file));
    const isGranted = (file: string): boolean =>
      configured(granted.allowWrite).some((folder) => !isInside(folder, dir) && isInside(folder, file));
    const unheld = purpose === "look" ? [] : (options.readOnly?.() ?? []).filter((file) => !isGranted(file));
    const opened = caches.open(unheld, command, [
      ...protection.denyWrite,
      ...secrets,
      ...configured(settings.denyRead),
    ]);
    const readOnly = [...opened.denyWrite, ...(checkout === dir && !isSetup ? linkedToStores(dir) : [])];
    const [cleaned] = await Promise.all([
      cleanedGitSettings(dir, secrets, path.join(scratchDir, "staged")),
      filters.prepare([...secrets, ...configured(settings.denyRead)]),
    ]);
    // Only Linux can show a copy in a file's place. Elsewhere the logins are just redacted.
    const denied = secrets.filter((file) => process.platform === "linux" || !cleaned.files.includes(file));
    const policy: Policy = {
      allowWrite,
      denyWrite: [...protection.denyWrite, ...readOnly.map((file) => file.replaceAll(GLOB_CHARACTERS, "?"))],
      denyRead: [
        ...denied.map((file) => file.replaceAll(GLOB_CHARACTERS, "?")),
        ...configured(settings.denyRead),
        ...view.policy.denyRead,
      ],
      allowRead: [...allowRead, ...view.policy.allowRead.filter((file) => !secrets.includes(file))],
      allowedDomains: isSetup ? undefined : (granted.allowedDomains ?? []),
      allowUnixSockets: Boolean(granted.allowUnixSockets || confineSockets),
      socketFolders: [tmp],
    };
    const hides = (pattern: RegExp): boolean => secrets.some((file) => pattern.test(file));
    // The shorter name matters: a socket's path has at most 107 bytes.
    const prelude = `[ /tmp -ef "$TMPDIR" ] && TMPDIR=/tmp; ${isSetup ? "" : gradlePrelude(command, parentEnv)}`;
    const inner = withVariables(prelude + command, {
      ...cacheVariables(parentEnv, cacheOf(purpose)),
      ...(!isSetup && gradleVariables(parentEnv, cacheOf(purpose))),
      TMPDIR: tmp,
      ...filters.variables,
      ...pnpmVariables(command, parentEnv, true),
      ...(!policy.allowUnixSockets &&
        (await tsxVariables(command, { dir, scratchDir, nodeOptions: env.NODE_OPTIONS }))),
      ...(parentEnv.CARGO_TARGET_DIR && { CARGO_TARGET_DIR: path.join(dir, "target") }),
      // These programs give up on a settings file that they cannot read.
      ...(hides(/\/(\.gitconfig|\.config\/git\/config)$/) && { GIT_CONFIG_GLOBAL: "/dev/null" }),
      ...(hides(/\/\.npmrc$/) && !isSetup && { npm_config_userconfig: "/dev/null" }),
      ...variables,
    });
    const wrap = async (): Promise<string> => {
      const plain = await runtime.wrap(confineSockets?.(inner) ?? inner, policy);
      const wrapped = await withStagedVersions(
        withLastMounts(plain, [...opened.mounts, ...cleaned.mounts]),
        dir,
        secrets,
        path.join(scratchDir, "staged"),
      );
      const whole = view.mounted(wrapped, tmp, home);
      return purpose === "job" && network ? network.enter(whole) : whole;
    };
    protections.add(protection);
    try {
      const result = await createSpawn({ env, wrap })(command, request);
      const note = result.exitCode !== 0 && (await hiddenNote(request.outputFile, request.cwd, view, secrets));
      if (note) await appendFile(request.outputFile, note);
      return result;
    } finally {
      protections.delete(protection);
      opened.close();
      removed.push(...(await protection.sweep()));
      if (removed.length > 0) {
        await appendFile(
          request.outputFile,
          `\n[sandbox: removed ${removed.join(", ")}; commands may not create it. A copy is in ${scratchDir}]\n`,
        );
      }
    }
  };

  return {
    spawnFor,
    lookAgain(): void {
      needs = undefined;
    },
    async shareNetwork(): Promise<boolean> {
      if (process.platform === "linux") network ??= await openSharedNetwork(options.env);
      return network !== undefined;
    },
    async close(): Promise<void> {
      await Promise.all([runtime.close(), network?.close(), filters.forget()]);
      caches.close();
      // Made only so that it could be protected; rmdir leaves one that is in use.
      await rmdir(path.join(dir, ".devflow")).catch(() => undefined);
    },
  };
}
