import { writeFileSync } from "node:fs";
import path from "node:path";
import { createHandoff } from "@devflow/handoff";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { developWorkflow, hasEnded, next, outlineOf } from "../src/index.js";
import { initialState } from "../src/machine.js";

const at = "2027-01-01T00:00:00Z";
const START = {
  type: "started",
  version: 1,
  at,
  workflow: developWorkflow,
  gates: ["scope", "review"],
  input: "private",
};

function eventFor({ question, current }, choice) {
  if (question)
    return {
      type: "answered",
      at,
      dispatch: question.dispatch,
      approved: choice % 2 === 0,
      note: choice % 3 ? "private" : undefined,
    };
  const outcomes = [
    ...Object.keys(developWorkflow.stages[current.stage]?.on ?? { retry: 0 }),
    "question",
    "paused",
    "failed",
  ];
  const outcome = outcomes[choice % outcomes.length];
  const body = ["paused", "failed"].includes(outcome)
    ? { type: outcome, reason: "private" }
    : { type: "finished", handoff: createHandoff({ outcome, summary: "private" }) };
  return { ...body, at, dispatch: current.id, facts: "private" };
}

test("an outline leads where its run does, and holds none of its words", () => {
  const dir = scratchDir();
  fc.assert(
    fc.property(fc.array(fc.nat(), { maxLength: 30, size: "max" }), (choices) => {
      let state = initialState(START);
      const log = [START];
      for (const choice of choices)
        if (!hasEnded(state)) state = next(state, log[log.push(eventFor(state, choice)) - 1]);
      writeFileSync(path.join(dir, "events.jsonl"), log.map((event) => `${JSON.stringify(event)}\n`).join(""));

      const outline = outlineOf(dir);
      const { status, current, question } = outline.events.reduce(next, initialState(outline.start));
      expect([status, current, question]).toEqual([state.status, state.current, state.question]);
      expect(JSON.stringify(outline)).not.toContain("private");
    }),
  );
});
