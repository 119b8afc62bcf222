// A caller in plain JavaScript gets no type errors, and a misspelt cap or gate would otherwise be dropped in silence.
import { inputError } from "@devflow/core/errors";
import * as z from "zod";
import { harnessSettings } from "../state/config.js";

const callback = z.custom((value) => typeof value === "function", "Expected a function");
const nameOrObject = z.custom((value) => ["string", "object"].includes(typeof value) && value !== null);

export const replySchema = z.object({ approved: z.boolean(), note: z.string().optional() });

/** One list for every entry point, so that a caller can pass the same options to each. */
const optionsSchema = z
  .strictObject({
    model: nameOrObject,
    executor: nameOrObject,
    ladder: harnessSettings.ladder,
    tier: harnessSettings.tier,
    baseUrl: z.string(),
    maxTokens: z.number().positive(),
    maxCost: z.number().positive(),
    maxWait: z.number().positive(),
    levers: z.enum(["on", "off"]),
    yes: z.boolean(),
    inPlace: z.boolean(),
    sandbox: z.boolean(),
    homeSkills: z.boolean(),
    config: z.unknown(),
    plugins: z.array(z.object({})),
    env: z.object({}),
    signal: z.instanceof(AbortSignal),
    onEvent: callback,
    warn: callback,
    confirm: callback,
    ask: callback,
    requirement: z.string(),
    size: z.enum(["small", "full"]),
    review: z.boolean(),
    plan: z.unknown(),
    from: z.string(),
    branch: z.string(),
    sameBranch: z.boolean(),
    comments: z.boolean(),
    issue: z.string(),
    ownWords: z.string(),
    gates: z.array(z.string()),
    includeDirty: z.boolean(),
    base: z.string(),
    startBranch: z.string(),
    id: z.string(),
    answer: replySchema,
    note: z.string(),
    steering: z.object({ connect: callback }),
    mode: z.enum(["edit", "plan"]),
    batch: z.string().regex(/^[\w-]+$/),
    sharedBudget: z.object({ read: callback, record: callback }),
    maxStages: z.int().nonnegative(),
    resume: z.union([z.string(), z.boolean()]),
  })
  .partial()
  .extend({ root: z.string().min(1) });

export function checkOptions(given: unknown): void {
  const { error } = optionsSchema.safeParse(given);
  if (error) throw inputError("bad-option", z.prettifyError(error));
}
