import { inputError } from "@devflow/core/errors";
import {
  applyPlan,
  committedAdvice,
  DEFAULT_CHOICES,
  detectHosts,
  findHost,
  type HostChoices,
  ignoredAdvice,
  installedHosts,
  installRoot,
  installRuntime,
  otherHostsAdvice,
  planInstall,
  type Scope,
  sharedFilesOf,
  trackedAdvice,
  userRoot,
} from "@devflow/hosts";
import { printResult } from "../../cli/output.js";
import { findProjectRoot } from "../../config/load.js";
import { CLI_DIR, knownHosts } from "./known-hosts.js";
import { overview } from "./overview.js";
import { confirm, isAttended, type ReviewOptions, review } from "./review.js";

interface InitOptions extends ReviewOptions {
  host?: string[];
  scope?: Scope;
  compactAt?: number;
  compact?: boolean;
}

export async function initCommand(options: InitOptions): Promise<void> {
  const project = findProjectRoot(process.cwd());
  if (project === userRoot() && options.scope !== "user") {
    const cause = `${project} is your home folder, where a host's settings apply to every project.`;
    throw inputError("home-folder", `${cause} Run init in a project, or give --scope user.`);
  }
  const known = await knownHosts(project, options.host);
  // Files to commit go where the user is working.
  const root =
    options.scope === "user" ? userRoot() : options.scope === "project" ? project : await installRoot(project, known);
  const installed = await installedHosts(root, known);
  const hosts = options.host ?? (Object.keys(installed).length > 0 ? Object.keys(installed) : detectHosts(root, known));
  if (hosts.length === 0) {
    throw inputError("no-host", `Found no host. Name one with --host: ${known.map(({ name }) => name).join(", ")}.`);
  }
  const isNew = hosts.some((name) => findHost(known, name).gets?.includes("context") && !installed[name]);

  const chosen = await chooseCompaction(options, isNew);
  const isGiven = options.compact === false || options.compactAt !== undefined;
  const wanted = Object.fromEntries(
    hosts.map((host) => {
      // A team's committed install is not taken out by one member's init.
      const scope: Scope = installed[host]?.scope === "project" ? "project" : (options.scope ?? "local");
      return [host, { ...((isGiven ? undefined : installed[host]) ?? chosen), scope, joined: installed[host]?.joined }];
    }),
  );
  const plan = await planInstall(root, known, { ...installed, ...wanted });
  const setups = hosts.filter((name) => name in plan.receipt.hosts).map((name) => findHost(known, name));
  const committed = committedAdvice(plan, known);
  if (committed) throw inputError("tracked-settings", committed);
  if (setups.length === 0) throw inputError("tracked-settings", trackedAdvice(plan).join(" "));
  const dropped = plan.leftOut.filter(({ name }) => installed[name]).map(({ title }) => title);
  const summary = overview(plan, setups, dropped);
  const { changes, approved } = await review(plan, options, summary);
  if (approved) {
    await installRuntime(CLI_DIR);
    await applyPlan(plan);
  }

  const shared = sharedFilesOf(wanted, setups);
  const toCommit = plan.files.map(({ file }) => file).filter((file) => shared.includes(file));
  const others = options.host ? undefined : otherHostsAdvice(known, hosts);
  // As in `doctor`: what is left to do for the user's install depends on the project that it is used in.
  const place = options.scope === "user" ? project : root;
  const steps = [
    ...(approved
      ? dropped.map((title) => `${title} no longer has DevFlow here: its earlier install was removed.`)
      : []),
    ...(shared.length > 0 && options.scope === "local"
      ? ["The scope is still project. To make it local, run `devflow uninstall --scope project` first."]
      : []),
    ...setups.flatMap((host) =>
      [
        ...host.advice(place, wanted[host.name]?.scope).map(({ detail }) => detail),
        ...[(approved && host.whyNoServer?.(place, wanted[host.name]?.scope)) || []].flat(),
      ].map((step) => `${host.title}: ${step}`),
    ),
    ...plan.kept.map((file) => `${file} is your own or lies outside the project, and was left as it is.`),
    ...trackedAdvice(plan),
    ...(others ? [others] : []),
    ...(toCommit.length > 0
      ? [`The scope is project: commit ${toCommit.join(", ")}. A teammate's \`devflow init\` adds the rest.`]
      : []),
    ...(approved ? ignoredAdvice(plan, setups) : []),
  ];
  const names = setups.map(({ name }) => name);
  printResult(options, { root, hosts: names, applied: approved, summary, changes, steps }, () => {
    if (!approved) return ["Nothing was changed.", ...trackedAdvice(plan)].join("\n- ");
    const titles = setups.map((host) => host.title).join(", ");
    const outcome = `DevFlow ${changes.length > 0 ? "is" : "was already"} installed for ${titles} in ${root}`;
    const extent = plan.tracked.length > 0 ? ", but only in part" : "";
    return [`${outcome}${extent}.`, ...steps.map((step) => `- ${step}`), "Check it with `devflow doctor`."].join("\n");
  });
}

async function chooseCompaction(options: InitOptions, isNew: boolean): Promise<HostChoices> {
  if (options.compact === false) return {};
  if (options.compactAt) return { compactAt: options.compactAt };
  const question =
    "Have the host compact its context early, at about 80K to 160K tokens? Most of the saving comes from this.";
  return isNew && isAttended(options) && !(await confirm(question)) ? {} : DEFAULT_CHOICES;
}
