import { createHandoff } from "@devflow/handoff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { developWorkflow, hasEnded, next, reviewWorkflow } from "../src/index.js";
import { initialState } from "../src/machine.js";
import { checkWorkflow } from "../src/workflow.js";

const at = "2027-01-01T00:00:00Z";
const start = (gates = []) =>
  initialState({ type: "started", version: 1, at, workflow: developWorkflow, gates, input: {} });
const finished = (state, outcome) => ({
  type: "finished",
  at,
  dispatch: state.current.id,
  handoff: createHandoff({ outcome, summary: outcome }),
});
const walk = (state, ...outcomes) => outcomes.reduce((now, outcome) => next(now, finished(now, outcome)), state);
const reply = (state, approved, note?) =>
  next(state, { type: "answered", at, dispatch: state.question.dispatch, approved, note });
const stages = (state) => state.history.map(({ stage }) => stage).join(" ");

test("success passes from role to role and never wakes Main", () => {
  const state = walk(start(), "full", "done", "done", "done", "approved", "passed", "approved", "done", "completed");
  expect(stages(state)).toBe("prepare scope architect developer reviewer tester recheck knowledge summary");
  expect(state.status).toBe("completed");
});

test("small work goes to Solo, which can escalate", () => {
  expect(walk(start(), "small", "done").current.stage).toBe("summary");
  expect(walk(start(), "small", "escalate").current.stage).toBe("scope");
});

test("defects go back three times, then the run fails", () => {
  const thrice = walk(start(), "planned", "done", "defects", "done", "defects", "done", "defects");
  expect(thrice.current.stage).toBe("developer");
  expect(walk(thrice, "done", "defects")).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("3 times"),
  });
});

test.each(["blocked", "no-such-outcome", "constructor"])(
  "%s wakes Main once; a second failure stops the run",
  (outcome) => {
    const woken = walk(start(), "small", outcome);
    expect(woken.current.role).toBe("main");
    expect(walk(woken, "stop").status).toBe("failed");
    const retried = walk(woken, "retry");
    expect(retried.current).toMatchObject({ stage: "solo", failures: 1 });
    expect(walk(retried, outcome).status).toBe("failed");
  },
);

test("a gate waits: approval goes on, a note sends the stage back, a bare rejection ends the run", () => {
  const waiting = walk(start(["scope"]), "full", "done");
  expect(waiting).toMatchObject({ status: "paused", current: undefined, question: { gate: "scope" } });
  expect(reply(waiting, true).current.stage).toBe("architect");
  expect(reply(waiting, false, "smaller").current.stage).toBe("scope");
  expect(reply(waiting, false).status).toBe("failed");
});

test("a question returns to the stage that asked", () => {
  expect(reply(walk(start(), "small", "question"), true, "blue")).toMatchObject({
    current: { id: "3-solo" },
    answers: [{ dispatch: "2-solo", note: "blue" }],
  });
});

test("whatever the stages report, a run ends, and repeating any past event changes nothing", () => {
  fc.assert(
    fc.property(fc.infiniteStream(fc.nat()), (choices) => {
      let state = start(["scope", "review"]);
      const past = [];
      while (!hasEnded(state)) {
        const routes = developWorkflow.stages[state.current?.stage]?.on ?? { retry: 0 };
        const outcomes = [...Object.keys(routes), "question", "blocked"];
        const event = state.current
          ? finished(state, outcomes[choices.next().value % outcomes.length])
          : { type: "answered", at, dispatch: state.question.dispatch, approved: true };
        past.push(event);
        state = next(state, event);
        expect(next(state, past[choices.next().value % past.length])).toBe(state);
        expect(past.length).toBeLessThan(1000);
      }
    }),
  );
});

test("workflows with a dangling route or an unbounded loop are refused", () => {
  for (const workflow of [developWorkflow, reviewWorkflow]) expect(() => checkWorkflow(workflow)).not.toThrow();
  const looping = (to) => ({ name: "w", start: "a", stages: { a: { role: "r", on: { again: { to } } } } });
  expect(() => checkWorkflow(looping("b"))).toThrow('no stage "b"');
  expect(() => checkWorkflow(looping("a"))).toThrow("loops without a limit: a -> a");
});
