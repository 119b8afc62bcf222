import { randomUUID } from "node:crypto";
import path from "node:path";
import { readSettingsFile } from "@devflow/batch-edit/host-rules";
import { messageOf } from "@devflow/core/errors";
import { fieldsOf, listOf, listServerTools, stringOf } from "@devflow/hook-cli";
import { execa } from "execa";
import { isOnPath } from "./install/detect.js";
import { commandHook } from "./install/hooks.js";
import { committedByMistake, installedHosts, type Plan, planInstall, sharedFilesOf, userRoot } from "./install/plan.js";
import { openRepository } from "./install/repository.js";
import { runtimePaths, staleRuntimeFiles } from "./install/runtime.js";
import { type Feature, type Finding, type HostSetup, hooksFileOf, type Scope } from "./install/setup.js";
import { lacksHooks, wantedChanges } from "./install/wanted.js";

const TOOLS: Record<Feature, string[]> = { batches: ["replace_batch"], reading: ["read", "search"], context: [] };
const TIMEOUT_MS = 10_000;
/** The gate's own health check waits this long. */
const SLOW_MS = 2000;
const REPAIR = "Run `devflow init` to repair it.";

type Outcome = Omit<Finding, "name">;

export const ok = (detail: string): Outcome => ({ status: "ok", detail });
export const warn = (detail: string): Outcome => ({ status: "warn", detail });

/** Runs one check. What it throws is its failure. */
export async function check(name: string, run: () => Outcome | Promise<Outcome>): Promise<Finding> {
  try {
    return { name, ...(await run()) };
  } catch (error) {
    return { name, status: "fail", detail: messageOf(error) };
  }
}

/** What git's tracking keeps out of an install, and the scopes that bring it in. */
export function trackedAdvice({ tracked, leftOut }: Pick<Plan, "tracked" | "leftOut">): string[] {
  const whole = leftOut.map(({ title, hooksFile, sharedFiles, userHooksFile }) => {
    const scopes = [sharedFiles?.includes(hooksFile) && "project", userHooksFile && "user"].filter(Boolean);
    const remedy = scopes.length > 0 ? `Give --scope ${scopes.join(" or ")}.` : "Untrack that file.";
    return `${title} is left out, as git tracks ${hooksFile}. ${remedy}`;
  });
  const part = `Git tracks ${tracked.join(", ")}, so DevFlow's part there is left to an install with --scope user.`;
  return tracked.length > 0 ? [...whole, part] : whole;
}

/** A team would get the rest of the install without these. */
export function ignoredAdvice({ root, receipt }: Plan, known: HostSetup[]): string[] {
  const ignored = sharedFilesOf(receipt.hosts, known).filter(openRepository(root).isIgnored);
  return ignored.length > 0 ? [`Git ignores files to share. Run \`git add -f ${ignored.join(" ")}\`.`] : [];
}

/** `init` would have to delete or rewrite what a team has committed, which is for the user to decide. */
export function committedAdvice(plan: Plan, known: HostSetup[]): string | undefined {
  const files = committedByMistake(plan, known);
  if (files.length === 0) return undefined;
  return `An install for one machine is committed, in ${someOf(files)}. Run \`devflow uninstall\`, commit that, then run \`devflow init\`, with --scope project to share it.`;
}

const someOf = ([first, ...more]: string[]): string => `${first}${more.length > 0 ? ` and ${more.length} more` : ""}`;

export async function examineInstalls(roots: string[], hosts: HostSetup[], cliDir: string): Promise<Finding[]> {
  return [
    await check("files", async () => {
      const warnings: string[] = [];
      for (const root of roots) {
        const plan = await planInstall(root, hosts, await installedHosts(root, hosts));
        const stale = plan.files.map(({ file }) => file);
        const init = root === userRoot() ? "devflow init --scope user" : "devflow init";
        const outdated = stale.length > 0 ? [`Missing or out of date: ${someOf(stale)}. Run \`${init}\`.`] : [];
        const committed = committedAdvice(plan, hosts);
        warnings.push(
          ...(committed ? [committed] : [...outdated, ...trackedAdvice(plan), ...ignoredAdvice(plan, hosts)]),
        );
      }
      return warnings.length > 0 ? warn(warnings.join(" ")) : ok("as `devflow init` writes them");
    }),
    await check("runtime", () =>
      staleRuntimeFiles(cliDir).length === 0
        ? ok("the hosts' copy of DevFlow is this one")
        : warn("The hosts' copy of DevFlow is not this one. `devflow init` renews it."),
    ),
  ];
}

/** Follows the chain as the host would: from its settings to a server that answers and a hook that replies. */
export async function examineHost(host: HostSetup, root: string, scope: Scope = "local"): Promise<Finding[]> {
  const findings = [
    await check("program", () =>
      isOnPath(host.program) ? ok(`${host.program} is on PATH`) : warn(`${host.program} is not on PATH.`),
    ),
    await check("server", () => examineServer(host, root, scope)),
    ...(host.hookless ? [] : [await check("hook", () => examineHook(host, root, scope))]),
  ];
  try {
    findings.push(...host.advice(root, scope));
  } catch (error) {
    findings.push({ name: "settings", status: "fail", detail: messageOf(error) });
  }
  return findings.map((finding) => ({ ...finding, name: `${host.name} ${finding.name}` }));
}

/** `init` cannot repair a file that it must leave alone. */
function whyLeftAlone(host: HostSetup, root: string, scope: Scope): string {
  if (lacksHooks(root, host, scope)) return trackedAdvice({ tracked: [], leftOut: [host] }).join(" ");
  const { tracked } = wantedChanges(root, [host], { [host.name]: { scope } }, () => null);
  return trackedAdvice({ tracked, leftOut: [] }).join(" ");
}

async function examineServer(host: HostSetup, root: string, scope: Scope): Promise<Outcome> {
  const server = await host.server(root, scope);
  if (!server) {
    const reason = host.whyNoServer?.(root, scope);
    if (reason) return ok(reason);
    const leftAlone = whyLeftAlone(host, root, scope);
    if (leftAlone) return warn(`No server. ${leftAlone}`);
    if (scope === "project") return warn("The server is not set up or approved for you yet. `devflow init` does that.");
    throw new Error(`No server named devflow is configured and enabled. ${REPAIR}`);
  }
  const start = performance.now();
  const tools = await listServerTools(server, root, TIMEOUT_MS).catch((error: unknown) => {
    throw new Error(`The server did not start: ${messageOf(error)} ${REPAIR}`);
  });
  const offered = (host.gets ?? ["batches", "reading"]).flatMap((feature) => TOOLS[feature]);
  const missing = offered.filter((tool) => !tools.includes(tool));
  if (missing.length > 0) throw new Error(`The server lacks ${missing.join(", ")}. ${REPAIR}`);
  const hidden = Object.values(TOOLS)
    .flat()
    .filter((tool) => !offered.includes(tool));
  const ms = Math.round(performance.now() - start);
  return ms < SLOW_MS
    ? ok(`listed ${tools.filter((tool) => !hidden.includes(tool)).join(", ")} in ${ms} ms`)
    : warn(`The server took ${ms} ms to list its tools.`);
}

async function examineHook(host: HostSetup, root: string, scope: Scope): Promise<Outcome> {
  const hooksFile = hooksFileOf(host, scope);
  const { hookCommand = host.name } = host;
  // A repository's settings can hold any command, and only what init writes is run.
  const { command: own } = commandHook({ runtime: runtimePaths(), scope }, host.name);
  const isOwn = (line: string): boolean => host.hookCommand !== undefined || line === own;
  const command = listOf(fieldsOf(readSettingsFile(path.resolve(root, hooksFile))?.hooks).SessionStart)
    .flatMap(({ hooks }) => listOf(hooks))
    .map((entry) => stringOf(entry.command))
    .find((line) => line?.endsWith(hookCommand) && isOwn(line));
  if (!command) {
    const repair = lacksHooks(root, host, scope) ? whyLeftAlone(host, root, scope) : REPAIR;
    throw new Error(`${hooksFile} has no SessionStart hook of DevFlow's. ${repair}`);
  }
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    source: "startup",
    session_id: randomUUID(),
    cwd: root,
  });
  const { stdout, stderr } = await execa(command, {
    shell: true,
    cwd: root,
    input,
    timeout: TIMEOUT_MS,
    reject: false,
  });
  if (fieldsOf(fieldsOf(stdout).hookSpecificOutput).additionalContext) return ok("answered a session start");
  throw new Error(`The hook gave no answer. ${/.*(Error|not found).*/.exec(stderr)?.[0] ?? ""} ${REPAIR}`);
}
