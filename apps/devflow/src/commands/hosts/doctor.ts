import { check, examineHost, examineInstall, findHost, installedHosts, isOnPath, ok, warn } from "@devflow/hosts";
import { sandboxSupport } from "@devflow/workspace";
import { EXIT, printResult } from "../../cli/output.js";
import { CONFIG_FILE, findProjectRoot, loadConfig } from "../../config/load.js";
import { CLI_DIR, knownHosts } from "./known-hosts.js";

interface DoctorOptions {
  host?: string[];
  json?: boolean;
}

export async function doctorCommand(options: DoctorOptions): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const known = await knownHosts(root, options.host);
  const installed = Object.keys(await installedHosts(root, known));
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
  if (installed.length > 0) checks.push(...(await examineInstall(root, known, CLI_DIR)));
  else if (!options.host) checks.push({ name: "hosts", ...warn("DevFlow is in no host here. Run `devflow init`.") });
  for (const host of options.host ?? installed) {
    if (installed.includes(host)) checks.push(...(await examineHost(findHost(known, host), root)));
    else
      checks.push({ name: host, status: "fail", detail: `Not installed here. Run \`devflow init --host ${host}\`.` });
  }

  const healthy = checks.every(({ status }) => status !== "fail");
  const width = Math.max(...checks.map(({ name }) => name.length));
  printResult(options, { ok: healthy, root, checks }, () =>
    checks.map(({ name, status, detail }) => `${status.padEnd(4)}  ${name.padEnd(width)}  ${detail}`).join("\n"),
  );
  if (!healthy) process.exitCode = EXIT.failed;
}
