// The requirement and the plan, from wherever the user has them.
import { buffer } from "node:stream/consumers";
import { inputError, messageOf } from "@devflow/core/errors";
import { decodeText, readText } from "@devflow/core/files";
import { type Plan, planSchema } from "@devflow/handoff";
import { checkedText } from "@devflow/harness/runs";
import { CORE_SCHEMA, load } from "js-yaml";
import * as z from "zod";
import { parseJsonc } from "../../config/jsonc.js";

export async function readRequirement(words: string[], file: string | undefined): Promise<string> {
  const given = words.join(" ");
  if (given && file) throw inputError("two-requirements", "Give the requirement as text or with --file, not both.");
  if (file && file !== "-") return checkedText(await readText(file), `requirement in ${file}`);
  if (given && given !== "-") return checkedText(given, "requirement");
  if (!given && !file && process.stdin.isTTY)
    throw inputError("no-requirement", 'Say what to do: devflow run "...", or use --file.');
  return checkedText(decodeText(await buffer(process.stdin), "Standard input"), "requirement");
}

/** JSON and YAML are typed plans. Any other file is a plan in the user's own words. */
export async function readPlan(file: string): Promise<Plan> {
  const saved = await readText(file);
  const text = checkedText(saved, `plan in ${file}`);
  const isJson = /\.jsonc?$/i.test(file);
  if (!isJson && !/\.ya?ml$/i.test(file))
    return { tasks: [{ task: `Carry out the user's plan:\n${text}`, files: [] }], criteria: [] };
  try {
    return planSchema.parse(isJson ? parseJsonc(saved, file, "bad-plan").value : load(saved, { schema: CORE_SCHEMA }));
  } catch (error) {
    throw inputError(
      "bad-plan",
      `${file} is not a plan:\n${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      error,
    );
  }
}
