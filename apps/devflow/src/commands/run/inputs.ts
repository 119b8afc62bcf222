// The requirement and the plan, from wherever the user has them.
import { buffer } from "node:stream/consumers";
import { inputError, messageOf } from "@devflow/core/errors";
import { decodeText, readText } from "@devflow/core/files";
import { estimateTokens } from "@devflow/core/tokens";
import { type Plan, planSchema } from "@devflow/handoff";
import { CORE_SCHEMA, load } from "js-yaml";
import * as z from "zod";
import { parseJsonc } from "../../config/jsonc.js";

/** Every request of every stage carries this text. */
const MAX_TOKENS = 25_000;

function checked(text: string, what: string): string {
  if (!text.trim()) throw inputError("empty-input", `The ${what} is empty.`);
  // UTF-16 with no BOM passes for UTF-8.
  if (text.includes("\0")) throw inputError("not-utf8", `The ${what} is not UTF-8 text. Save it as UTF-8.`);
  const tokens = estimateTokens(text);
  if (tokens > MAX_TOKENS) {
    throw inputError(
      "input-too-long",
      `The ${what} is about ${tokens} tokens; the limit is ${MAX_TOKENS}. Commit long material as a file, and name it.`,
    );
  }
  return text.replace(/^\s*\n/, "").trimEnd();
}

export async function readRequirement(words: string[], file: string | undefined): Promise<string> {
  const given = words.join(" ");
  if (given && file) throw inputError("two-requirements", "Give the requirement as text or with --file, not both.");
  if (file && file !== "-") return checked(await readText(file), `requirement in ${file}`);
  if (given && given !== "-") return checked(given, "requirement");
  if (!given && !file && process.stdin.isTTY)
    throw inputError("no-requirement", 'Say what to do: devflow run "...", or use --file.');
  return checked(decodeText(await buffer(process.stdin), "Standard input"), "requirement");
}

/** JSON and YAML are typed plans. Any other file is a plan in the user's own words. */
export async function readPlan(file: string): Promise<Plan> {
  const saved = await readText(file);
  const text = checked(saved, `plan in ${file}`);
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
