import { devflowHome } from "@devflow/core/home";
import {
  applyPlan,
  findHost,
  installedHosts,
  installRoot,
  isCommitted,
  keepingShared,
  planInstall,
  removeUnusedRuntime,
  type Scope,
  userRoot,
} from "@devflow/hosts";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { knownHosts } from "./known-hosts.js";
import { type ReviewOptions, review } from "./review.js";

interface UninstallOptions extends ReviewOptions {
  host?: string[];
  scope?: Scope;
}

export async function uninstallCommand(options: UninstallOptions): Promise<void> {
  const project = findProjectRoot(process.cwd());
  const known = await knownHosts(project);
  const root = options.scope === "user" ? userRoot() : await installRoot(project, known);
  const installed = await installedHosts(root, known);
  // The receipt is enough to take out a host whose plugin is gone.
  for (const name of options.host ?? []) if (!Object.hasOwn(installed, name)) findHost(known, name);
  const hosts = Object.entries(installed)
    .filter(
      ([host, { scope = "local" }]) => (options.host?.includes(host) ?? true) && scope === (options.scope ?? scope),
    )
    .map(([host]) => host);
  if (hosts.length === 0) {
    const isEverywhere = root !== userRoot() && Object.keys(await installedHosts(userRoot(), known)).length > 0;
    const text = `Nothing to remove in ${root}.${isEverywhere ? " --scope user removes the install for all projects." : ""}`;
    return printResult(options, { root, hosts, applied: false, changes: [] }, () => text);
  }
  const remaining = Object.fromEntries(Object.entries(installed).filter(([host]) => !hosts.includes(host)));
  const removed = known.filter(({ name }) => hosts.includes(name));
  const joined =
    options.scope === "project"
      ? []
      : removed.filter((host) => installed[host.name]?.joined || isCommitted(root, host));
  const plan = keepingShared(await planInstall(root, known, remaining), joined);
  const steps =
    joined.length > 0 ? ["Your team's shared files stay. `devflow uninstall --scope project` removes them."] : [];
  const { changes, approved } = await review(plan, options);
  if (approved) {
    await applyPlan(plan);
    if (await removeUnusedRuntime()) {
      steps.push(...removed.flatMap(({ leftovers }) => leftovers ?? []));
      steps.push(`Saved command output and the journal for \`devflow undo\` stay in ${devflowHome()}.`);
    }
  }
  printResult(options, { root, hosts, applied: approved, changes, steps }, () =>
    approved
      ? [`Removed DevFlow for ${hosts.join(", ")} from ${root}.`, ...steps].join("\n- ")
      : "Nothing was changed.",
  );
}
