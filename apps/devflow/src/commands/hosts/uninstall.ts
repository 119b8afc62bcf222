import { applyPlan, findHost, installedHosts, planInstall, removeUnusedRuntime } from "@devflow/hosts";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { knownHosts } from "./known-hosts.js";
import { type ReviewOptions, review } from "./review.js";

interface UninstallOptions extends ReviewOptions {
  host?: string[];
}

export async function uninstallCommand(options: UninstallOptions): Promise<void> {
  const root = findProjectRoot(process.cwd());
  const known = await knownHosts(root);
  const installed = await installedHosts(root, known);
  // The receipt is enough to take out a host whose plugin is gone.
  for (const name of options.host ?? []) if (!Object.hasOwn(installed, name)) findHost(known, name);
  const hosts = Object.keys(installed).filter((host) => options.host?.includes(host) ?? true);
  if (hosts.length === 0) {
    return printResult(options, { root, hosts, applied: false, changes: [] }, () => `Nothing to remove in ${root}.`);
  }
  const remaining = Object.fromEntries(Object.entries(installed).filter(([host]) => !hosts.includes(host)));
  const plan = await planInstall(root, known, remaining);
  const { changes, approved } = await review(plan, options);
  if (approved) {
    await applyPlan(plan);
    await removeUnusedRuntime();
  }
  printResult(options, { root, hosts, applied: approved, changes }, () =>
    approved ? `Removed DevFlow for ${hosts.join(", ")} from ${root}.` : "Nothing was changed.",
  );
}
