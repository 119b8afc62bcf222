import { inputError } from "@devflow/core/errors";
import { COMMON_OUTCOMES, developWorkflow, MAIN_OUTCOMES, type Workflow } from "@devflow/workflow";
import type { Role } from "../stages/role.js";
import { GATES } from "../state/names.js";
import type { Setup } from "./setup.js";

const MAX_RETURNS = 3;

/** Leads every change through the role on its way to the stage `before`. Its defects go to the Developer. */
function withStageFor(workflow: Workflow, { name, outcomes, before = "summary" }: Role): Workflow {
  const known = `Its stages: ${Object.keys(workflow.stages).join(", ")}.`;
  if (!Object.hasOwn(workflow.stages, before))
    throw inputError(
      "bad-role",
      `The role "${name}" comes before "${before}", which the workflow does not have. ${known}`,
    );
  if (Object.hasOwn(workflow.stages, name))
    throw inputError("bad-role", `The role "${name}" needs another name, as the workflow has such a stage. ${known}`);
  const stages = structuredClone(workflow.stages);
  for (const [outcome, route] of Object.values(stages).flatMap(({ on }) => Object.entries(on)))
    if ("to" in route && route.to === before && outcome !== "answered") route.to = name;
  const routes = outcomes
    .filter((outcome) => !COMMON_OUTCOMES.includes(outcome))
    .map((outcome) => [outcome, outcome === "defects" ? { to: "developer", limit: MAX_RETURNS } : { to: before }]);
  const on = { skipped: { to: before }, ...Object.fromEntries(routes) };
  return { ...workflow, stages: { ...stages, [name]: { role: name, on } } };
}

/** The workflow that the config names, with a stage for each plugin's role that no workflow has. */
export function chooseWorkflow({ config, plugins }: Setup): Workflow {
  const all = [...plugins.workflows, developWorkflow];
  const found = all.find(({ name }) => name === (config.workflow ?? developWorkflow.name));
  if (!found) {
    const known = all.map(({ name }) => name).join(", ");
    throw inputError("bad-config", `There is no workflow "${config.workflow}". Known: ${known}.`);
  }
  const placed = ["main", ...all.flatMap(({ stages }) => Object.values(stages).map(({ role }) => role))];
  return plugins.roles.filter(({ name }) => !placed.includes(name)).reduce(withStageFor, found);
}

/** Refuses a gate that would never stop the run, and a role whose work would be paid for and then lead nowhere. */
export function checkFit({ workflow, gates }: { workflow: Workflow; gates: string[] }, roles: Role[]): void {
  const stages = Object.values(workflow.stages);
  const ofRoutes = stages
    .flatMap(({ on }) => Object.values(on))
    .flatMap((route) => ("to" in route && route.gate) || []);
  const known = new Set<string>([...GATES, ...ofRoutes]);
  const unknown = gates.find((gate) => !known.has(gate));
  if (unknown !== undefined)
    throw inputError("bad-option", `There is no gate "${unknown}". Known: ${[...known].join(", ")}.`);

  for (const { name, outcomes, accept } of roles) {
    const routed =
      name === "main" ? MAIN_OUTCOMES : stages.filter(({ role }) => role === name).flatMap(({ on }) => Object.keys(on));
    const own = outcomes.filter((outcome) => !COMMON_OUTCOMES.includes(outcome));
    const stray = own.filter((outcome) => !routed.includes(outcome));
    // `accept` may turn one outcome into another.
    if (routed.length === 0 || stray.length === 0 || (accept && stray.length < own.length)) continue;
    throw inputError(
      "bad-role",
      `The role "${name}" can end "${stray[0]}", which leads nowhere. Its stage takes: ${[...new Set(routed)].join(", ")}. ` +
        "To change only part of a built-in role, spread it from builtInRoles.",
    );
  }
}
