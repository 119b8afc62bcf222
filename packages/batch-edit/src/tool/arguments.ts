import { parseBlocks } from "./blocks.js";

// Models bring the habits of other edit tools. Each of these has one possible meaning, so it need not cost a round.
const ALIASES = new Map(
  Object.entries({
    replacements: ["edits"],
    file_path: ["path", "filePath"],
    old_str: ["old_string", "oldString", "old_text", "oldText"],
    new_str: ["new_string", "newString", "new_text", "newText"],
    count: ["expected_replacements"],
    dry_run: ["dryRun"],
    replace_all: ["replaceAll"],
  }).flatMap(([name, aliases]) => aliases.map((alias) => [alias, name] as const)),
);

/** These are never text, so text in their place is JSON that was encoded once too often. */
const NOT_TEXT = new Set(["replacements", "count", "dry_run", "check"]);

type Fields = Record<string, unknown>;

/** Rewrites the certain variants of replace_batch's arguments. What it does not know stays, for the schema to refuse. */
export function normalizeArguments(input: unknown): unknown {
  if (!isFields(input)) return input;
  const { replacements, file_path, ...rest } = withUsualNames(input);
  if (replacements === undefined && ("old_str" in rest || "new_str" in rest || "op" in rest)) {
    const { dry_run, resume, check, ...entry } = rest;
    return normalizeArguments({ replacements: [{ file_path, ...entry }], dry_run, resume, check });
  }
  const list = replacements ?? (rest.resume ? [] : undefined);
  const entries = isFields(list) ? [list] : list;
  let lastFile: unknown;
  const normalizeEntry = (entry: unknown): unknown => {
    if (!isFields(entry)) return entry;
    // Without its count, replace_all is safe to drop: several matches are then refused with their number.
    const { replace_all: _, ...fields } = withUsualNames(entry);
    if (typeof fields.at === "number") fields.at = String(fields.at);
    if (fields.op === "replace") delete fields.op;
    // A whole file is never deleted on the strength of fields that were left out.
    const deletesFile = fields.op === "delete" && !fields.at && !fields.old_str;
    lastFile = fields.file_path ?? lastFile;
    return { file_path: file_path ?? (deletesFile ? undefined : lastFile), ...fields };
  };
  return { ...rest, replacements: Array.isArray(entries) ? entries.map(parsedIfJson).map(normalizeEntry) : entries };
}

/** Turns `blocks` into entries, which come before any others. */
export function withBlocksParsed(input: unknown): unknown {
  if (!isFields(input) || typeof input.blocks !== "string") return input;
  const { blocks, replacements = [], ...rest } = withUsualNames(input);
  return { ...rest, replacements: [...parseBlocks(String(blocks)), ...[replacements].flat()] };
}

/** Also drops nulls, which strict function calling sends for options left out. */
function withUsualNames(fields: Fields): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  const usual = new Map(given.filter(([key]) => !ALIASES.has(key)));
  for (const [key, value] of given) {
    const name = ALIASES.get(key);
    // An alias that contradicts the usual name is kept, and so refused.
    if (name) usual.set(usual.has(name) && usual.get(name) !== value ? key : name, value);
  }
  return Object.fromEntries([...usual].map(([key, value]) => [key, NOT_TEXT.has(key) ? parsedIfJson(value) : value]));
}

function parsedIfJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
