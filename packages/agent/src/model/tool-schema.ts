import type { JSONSchema7, JSONSchema7Definition } from "@ai-sdk/provider";

type Definition = JSONSchema7Definition;

/** Follows a reference to one of the schema's own definitions. */
function resolve(part: Definition, root: JSONSchema7): JSONSchema7 {
  if (typeof part === "boolean") return {};
  const [, group, name = ""] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(part.$ref ?? "") ?? [];
  const target = group && root[group as "$defs" | "definitions"]?.[name];
  return typeof target === "object" ? { ...target, ...part, $ref: undefined } : part;
}

/** OpenAI and Gemini refuse an array that does not say what it holds. */
const withItems = (_key: string, value: JSONSchema7 | null): unknown =>
  value?.type === "array" && !value.items ? { ...value, items: {} } : value;

/**
 * A tool's schema as every provider takes it: one object, with no choice at its root. Alternatives are merged, so it
 * may allow more than the original. The tool still checks its own input.
 */
export function toObjectSchema(schema: JSONSchema7): JSONSchema7 {
  const { anyOf = [], oneOf = [], allOf = [], not: _not, enum: _enum, ...root } = resolve(schema, schema);
  const always = [root, ...allOf.map((part) => resolve(part, schema))];
  const choices = [...anyOf, ...oneOf].map((part) => resolve(part, schema));
  const forms = new Map<string, Definition[]>();
  for (const [name, form] of [...always, ...choices].flatMap(({ properties = {} }) => Object.entries(properties))) {
    const known = forms.get(name) ?? [];
    if (!known.some((other) => JSON.stringify(other) === JSON.stringify(form))) forms.set(name, [...known, form]);
  }
  const inEveryChoice = choices[0]?.required?.filter((name) =>
    choices.every(({ required }) => required?.includes(name)),
  );
  const required = [...new Set([...always.flatMap((part) => part.required ?? []), ...(inEveryChoice ?? [])])];
  const properties = Object.fromEntries(
    [...forms].map(([name, all]) => [name, all.length > 1 ? { anyOf: all } : all[0]]),
  );
  const merged = { ...root, type: "object", properties, required: required.length > 0 ? required : undefined };
  return JSON.parse(JSON.stringify(merged, withItems));
}
