import {
  check,
  examineHost,
  examineInstalls,
  findHost,
  installedHosts,
  installRoot,
  isOnPath,
  ok,
  otherHostsAdvice,
  type Scope,
  userRoot,
  warn,
} from "@devflow/hosts";
import { sandboxSupport } from "@devflow/workspace";
import { EXIT, printResult } from "../../cli/output.js";
import { CONFIG_FILE, findProjectRoot, loadConfig } from "../../config/load.js";
import { CLI_DIR, knownHosts } from "./known-hosts.js";

type Check = Awaited<ReturnType<typeof check>>;

interface DoctorOptions {
  host?: string[];
  json?: boolean;
  model?: string;
  baseUrl?: string;
}

async function examineModel(root: string, name: string, given: string | undefined): Promise<Check[]> {
  const { probeModel, resolveModel } = await import("@devflow/agent");
  const { config, plugins } = await (await import("../../config/settings.js")).loadSettings(root, "ask");
  const { effort, prices } = config;
  // The config's address is for its own model's provider, and must get no other's key.
  const baseUrl = given ?? (config.model?.split("/")[0] === name.split("/")[0] ? config.baseUrl : undefined);
  return probeModel(
    resolveModel({ model: name, baseUrl, effort, prices, env: process.env, providers: plugins.providers }),
    prices,
  );
}

async function examineMachine(root: string, options: DoctorOptions): Promise<Check[]> {
  const known = await knownHosts(root, options.host);
  const installs = new Map<string, { at: string; scope: Scope | undefined }>();
  // A project's install comes last, as it overrides the user's.
  for (const at of [userRoot(), await installRoot(root, known)]) {
    for (const [host, { scope }] of Object.entries(await installedHosts(at, known))) installs.set(host, { at, scope });
  }
  const checks = [
    await check("config", async () =>
      ok(Object.keys(await loadConfig(root)).length > 0 ? `${CONFIG_FILE} is valid` : "defaults"),
    ),
    await check("git", () =>
      isOnPath("git") ? ok("on PATH") : warn("git is not on PATH, and `devflow run` needs it."),
    ),
    await check("sandbox", async () => {
      const support = await sandboxSupport();
      return support.available ? ok("available for `devflow run` and `chat`") : warn(support.reason);
    }),
  ];
  const roots = [...new Set([...installs.values()].map((install) => install.at))];
  if (roots.length > 0) checks.push(...(await examineInstalls(roots, known, CLI_DIR)));
  if (installs.size === 0 && !options.host)
    checks.push({ name: "hosts", ...warn("DevFlow is in no host here. Run `devflow init`.") });
  const others = installs.size > 0 && !options.host && otherHostsAdvice(known, [...installs.keys()]);
  if (others) checks.push({ name: "hosts", ...ok(others) });
  for (const host of options.host ?? installs.keys()) {
    const { at, scope } = installs.get(host) ?? {};
    if (at) checks.push(...(await examineHost(findHost(known, host), scope === "user" ? root : at, scope)));
    else
      checks.push({ name: host, status: "fail", detail: `Not installed here. Run \`devflow init --host ${host}\`.` });
  }
  return checks;
}

export async function doctorCommand(options: DoctorOptions): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const checks = await (options.model
    ? examineModel(root, options.model, options.baseUrl)
    : examineMachine(root, options));
  const healthy = checks.every(({ status }) => status !== "fail");
  const width = Math.max(...checks.map(({ name }) => name.length));
  printResult(options, { ok: healthy, root, checks }, () =>
    checks.map(({ name, status, detail }) => `${status.padEnd(4)}  ${name.padEnd(width)}  ${detail}`).join("\n"),
  );
  if (!healthy) process.exitCode = EXIT.failed;
}
