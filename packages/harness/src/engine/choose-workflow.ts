import { inputError } from "@devflow/core/errors";
import { COMMON_OUTCOMES, developWorkflow, type Workflow } from "@devflow/workflow";
import type { Role } from "../stages/role.js";
import type { Setup } from "./setup.js";

const MAX_RETURNS = 3;

/** Leads every change through the role on its way to the stage `before`. Its defects go to the Developer. */
function withStageFor(workflow: Workflow, { name, outcomes, before = "summary" }: Role): Workflow {
  if (!Object.hasOwn(workflow.stages, before))
    throw inputError("bad-role", `The role "${name}" comes before "${before}", which the workflow does not have.`);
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
