import { homedir } from "node:os";
import { inputError } from "@devflow/core/errors";
import { resolveLinks } from "@devflow/core/paths";
import {
  applyPlan,
  DEFAULT_CHOICES,
  detectHosts,
  findHost,
  type HostChoices,
  installedHosts,
  installRuntime,
  planInstall,
} from "@devflow/hosts";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { CLI_DIR, knownHosts } from "./known-hosts.js";
import { confirm, isAttended, type ReviewOptions, review } from "./review.js";

interface InitOptions extends ReviewOptions {
  host?: string[];
  compactAt?: number;
  compact?: boolean;
}

export async function initCommand(options: InitOptions): Promise<void> {
  const root = findProjectRoot(process.cwd());
  if (root === resolveLinks(homedir())) {
    const cause = `${root} is your home folder, where a host's settings apply to every project.`;
    throw inputError("home-folder", `${cause} Run init in a project that has a git repository of its own.`);
  }
  const known = await knownHosts(root, options.host);
  const installed = await installedHosts(root, known);
  const hosts = options.host ?? (Object.keys(installed).length > 0 ? Object.keys(installed) : detectHosts(root, known));
  if (hosts.length === 0) {
    throw inputError("no-host", `Found no host. Name one with --host: ${known.map(({ name }) => name).join(", ")}.`);
  }
  const setups = hosts.map((name) => findHost(known, name));

  const chosen = await chooseCompaction(
    options,
    hosts.some((host) => !installed[host]),
  );
  const isGiven = options.compact === false || options.compactAt !== undefined;
  const wanted = Object.fromEntries(hosts.map((host) => [host, (isGiven ? undefined : installed[host]) ?? chosen]));
  const plan = await planInstall(root, known, { ...installed, ...wanted });
  const { changes, approved } = await review(plan, options);
  if (approved) {
    await installRuntime(CLI_DIR);
    await applyPlan(plan);
  }

  const steps = [
    ...setups.flatMap((host) => host.advice(root).map(({ detail }) => `${host.title}: ${detail}`)),
    ...plan.kept.map((file) => `${file} is your own or lies outside the project, and was left as it is.`),
    "These files name paths on this machine. Keep them out of commits; each teammate runs `devflow init`.",
  ];
  printResult(options, { root, hosts, applied: approved, changes, steps }, () => {
    if (!approved) return "Nothing was changed.";
    const titles = setups.map((host) => host.title).join(", ");
    const outcome = `DevFlow ${changes.length > 0 ? "is" : "was already"} installed for ${titles} in ${root}.`;
    return [outcome, ...steps.map((step) => `- ${step}`), "Check it with `devflow doctor`."].join("\n");
  });
}

async function chooseCompaction(options: InitOptions, isNew: boolean): Promise<HostChoices> {
  if (options.compact === false) return {};
  if (options.compactAt) return { compactAt: options.compactAt };
  const question =
    "Have the host compact its context early, from about 100K tokens? Most of the saving comes from this.";
  return isNew && isAttended(options) && !(await confirm(question)) ? {} : DEFAULT_CHOICES;
}
