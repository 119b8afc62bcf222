import { inputError } from "@devflow/core/errors";
import { readText } from "@devflow/core/files";
import { closest } from "fastest-levenshtein";
import * as z from "zod";
import { parseJsonc } from "./jsonc.js";
import { type Config, configSchema } from "./schema.js";

/** Every fault is reported with its line and column. */
export async function readConfig(file: string): Promise<Config> {
  const { value = {}, placeOf: place } = parseJsonc(await readText(file), file, "bad-config");
  const parsed = configSchema.safeParse(value);
  if (parsed.success) return parsed.data;

  const faults = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") {
      return `${place(issue.path)}: ${issue.path.join(".") || "the config"}: ${issue.message}`;
    }
    const known = keysAt(issue.path);
    return issue.keys.map((key) => {
      const keys = [...issue.path, key];
      return `${place(keys)}: unknown key "${keys.join(".")}". The nearest real one is "${closest(key, known)}".`;
    });
  });
  throw inputError("bad-config", faults.join("\n"));
}

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  additionalProperties?: SchemaNode;
  items?: SchemaNode;
}

function keysAt(keys: PropertyKey[]): string[] {
  let node = z.toJSONSchema(configSchema, { io: "input" }) as SchemaNode | undefined;
  for (const key of keys) node = node?.properties?.[String(key)] ?? node?.items ?? node?.additionalProperties;
  return Object.keys(node?.properties ?? {});
}
