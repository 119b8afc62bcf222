// The names under which clients, workflows and activities find each other.
import type { Job, News, Outcome, SharedBudget } from "@devflow/harness/worker";
import type { LedgerEntry } from "@devflow/ledger/entries";
import type { Budget } from "@devflow/ledger/ledger";
import type { Answer } from "@devflow/workflow";
import { defineQuery, defineSignal } from "@temporalio/workflow";

export type Spending = ReturnType<SharedBudget["read"]>;

export const batchId = (batch: string): string => `devflow-batch-${batch}`;
export const budgetId = (batch: string): string => `devflow-budget-${batch}`;
export const runId = (run: string): string => `devflow-run-${run}`;

// To a batch.
export const submit = defineSignal<[{ concurrency: number; jobs: Job[] }]>("submit");
export const stop = defineSignal("stop");
export const waitsForAnswer = defineSignal<[run: string, outcome: Outcome]>("waitsForAnswer");
export const news = defineQuery<Omit<News, "spent">, [since: number]>("news");

// To a budget.
export const setLimits = defineSignal<[Budget]>("setLimits");
export const spend = defineSignal<[LedgerEntry]>("spend");
export const spending = defineQuery<Spending>("spending");

// To both.
export const finish = defineSignal("finish");

// To a run.
export const answer = defineSignal<[Answer]>("answer");
/** The dispatch whose question is open. */
export const openQuestion = defineQuery<string | undefined>("openQuestion");
