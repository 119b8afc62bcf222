import { sumByModel } from "@devflow/ledger/sums";
import { condition, continueAsNew, setHandler, workflowInfo } from "@temporalio/workflow";
import { finish, type Spending, setLimits, spend, spending } from "./messages.js";

/** A worker that has not seen this workflow replays its history before it can answer. */
const MAX_EVENTS = 1000;

/** Counts every request of a batch, those of attempts that were lost included. */
export async function devflowBudget(state: Spending): Promise<void> {
  let isFinished = false;
  setHandler(setLimits, (limits) => {
    state.limits = limits;
  });
  setHandler(spend, (entry) => {
    state.spent = sumByModel([...state.spent, entry]);
  });
  setHandler(finish, () => {
    isFinished = true;
  });
  setHandler(spending, () => state);
  await condition(() => isFinished || workflowInfo().historyLength > MAX_EVENTS);
  if (!isFinished) await continueAsNew<typeof devflowBudget>(state);
}
