import type { Workflow } from "./workflow.js";

const MAX_RETURNS = 3;
const MAX_TASK_GROUPS = 50;
const MAX_RUNGS = 20;

/** From a requirement to a reviewed, tested change. Work starts in `solo`, and ends there unless it is too large or a risk is named. */
export const developWorkflow: Workflow = {
  name: "develop",
  start: "prepare",
  stages: {
    prepare: { role: "engine", on: { small: { to: "solo" }, full: { to: "scope" }, planned: { to: "developer" } } },
    solo: {
      role: "solo",
      on: {
        done: { to: "summary" },
        answered: { to: "summary" },
        escalate: { to: "scope" },
        grown: { to: "reviewer" },
        climb: { to: "solo", limit: MAX_RUNGS },
      },
    },
    scope: {
      role: "scope",
      on: { done: { to: "architect", gate: "scope" }, skipped: { to: "architect" }, answered: { to: "summary" } },
    },
    architect: { role: "architect", on: { done: { to: "developer", gate: "design" }, answered: { to: "summary" } } },
    developer: {
      role: "developer",
      on: {
        done: { to: "reviewer" },
        more: { to: "developer", limit: MAX_TASK_GROUPS },
        climb: { to: "developer", limit: MAX_RUNGS },
        answered: { to: "summary" },
      },
    },
    reviewer: {
      role: "reviewer",
      on: { approved: { to: "tester", gate: "review" }, defects: { to: "developer", limit: MAX_RETURNS } },
    },
    tester: {
      role: "tester",
      on: {
        passed: { to: "recheck", gate: "test" },
        skipped: { to: "knowledge" },
        defects: { to: "developer", limit: MAX_RETURNS },
      },
    },
    recheck: {
      role: "reviewer",
      on: {
        approved: { to: "knowledge" },
        skipped: { to: "knowledge" },
        defects: { to: "developer", limit: MAX_RETURNS },
      },
    },
    knowledge: { role: "knowledge", on: { done: { to: "summary" }, skipped: { to: "summary" } } },
    summary: {
      role: "leader",
      on: { completed: { end: "completed" }, answered: { end: "answered" }, failed: { end: "failed" } },
    },
  },
};

/** The Reviewer alone, on work that already exists. A blocking finding fails the run. */
export const reviewWorkflow: Workflow = {
  name: "review",
  start: "prepare",
  stages: {
    prepare: { role: "engine", on: { review: { to: "reviewer" } } },
    reviewer: { role: "reviewer", on: { approved: { end: "answered" }, defects: { end: "failed" } } },
  },
};
