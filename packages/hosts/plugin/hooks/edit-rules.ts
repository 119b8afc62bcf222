// The host applies no file rule to an MCP tool. Asked about Edit, it answers from rules that no file of its shows too.
import type { Engine } from "./api.ts";

const BLOCK_FILE = /^@@ (?!.* @@)(?:[a-z]+ +)?([^:#<\r\n]+)/gm;

/** The files that a batch names. DevFlow's server judges these again, and any others, by the rules that it can read. */
function namedFiles(input: unknown): string[] {
  if (typeof input !== "object" || input === null) return [];
  return Object.entries(input).flatMap(([key, value]) => {
    if (key === "blocks") return [...String(value).matchAll(BLOCK_FILE)].map(([, file = ""]) => file.trim());
    const isFile = /path$/i.test(key) || (key === "new_str" && "op" in input && input.op === "move");
    return isFile && typeof value === "string" ? value : namedFiles(value);
  });
}

/** Why the host would not let Edit change one of the batch's files unasked, if a rule says so. */
export async function whyRefuseBatch($: Engine, input: unknown): Promise<string | undefined> {
  const root = await $.session.root();
  for (const file of new Set(namedFiles(input))) {
    const file_path = /^([/\\]|\w:)/.test(file) ? file : `${root}/${file}`;
    const { decision, rule } = await $.tool.check({
      tool: "Edit",
      input: { file_path, old_string: "a", new_string: "b" },
    });
    if (!rule || decision === "allow") continue;
    return decision === "deny"
      ? `Nothing changed. ${file}: denied by the user's rule ${rule}.`
      : `Nothing changed. ${file} needs the user's approval (rule ${rule}): use your own Edit tool, which asks.`;
  }
  return undefined;
}
