import { MAIN_OUTCOMES } from "@devflow/workflow";
import { changedFiles, handoffs } from "../stages/briefing.js";
import { defineRole, type Role } from "../stages/role.js";
import { lastChecks } from "../state/history.js";
import type { Sections } from "../state/sections.js";

export const main: Role = defineRole({
  name: "main",
  prompt: `A stage of a development run has failed. Decide what happens next, and end with handoff. Outcomes: retry (put what \
to do differently in nextStep; there is one retry); question (only the user can unblock it; use openQuestions); stop (a \
retry cannot help; say why).`,
  abilities: [],
  outcomes: MAIN_OUTCOMES,
  parts: ["nextStep", "openQuestions"],
  fields: [],
  async brief(stage): Promise<Sections> {
    const checks = lastChecks(stage.state);
    return [await handoffs(stage), await changedFiles(stage), checks && `Last check:\n${checks.text}`];
  },
});
