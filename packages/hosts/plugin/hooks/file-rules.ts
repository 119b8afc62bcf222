// The host applies no file rule to an MCP tool. Asked about its own, it answers from rules that no file of its shows too.
import type { Engine } from "./api.ts";

type HostTool = "Edit" | "Read";

const HEADER =
  /^@@ (?!.* @@)(?:(before|after|delete|move|rename|replace|create) +)?(.*?)(?: +< +(.+?))?[ \r]*(?:\n|$)\s*(.*)/;
/** What follows the path in `path:1-9,20-30` or `path#symbol`. */
const WITHIN_FILE = /(#.*|(^|:)[\d\s,-]+)$/;

const fileOf = (place: unknown): string => String(place).replace(WITHIN_FILE, "");

function usesInBlocks(blocks: string): [HostTool, string][] {
  return blocks.split(/^(?=@@ )/m).flatMap((block) => {
    const [, op, places = "", from = "", firstLine = ""] = HEADER.exec(block) ?? [];
    const edited = [...places.split(/(?<=\d) & /).map(fileOf), op === "move" ? firstLine.trim() : ""];
    return [...edited.map((file): [HostTool, string] => ["Edit", file]), ["Read", fileOf(from)]];
  });
}

function usesIn(input: unknown): [HostTool, string][] {
  if (typeof input !== "object" || input === null) return [];
  return Object.entries(input).flatMap(([key, value]): [HostTool, string][] => {
    if (key === "blocks") return usesInBlocks(String(value));
    if (key === "targets" || key === "from") return [value].flat().map((place) => ["Read", fileOf(place)]);
    const isFile = /path$/i.test(key) || (key === "new_str" && "op" in input && input.op === "move");
    return isFile && typeof value === "string" ? [["Edit", value]] : usesIn(value);
  });
}

/**
 * The files that a batch or a read names, each with the host's tool for it. DevFlow's server judges these again, and any
 * others, by the rules that it can read.
 */
export function namedFiles(input: unknown): Map<string, HostTool> {
  const files = new Map<string, HostTool>();
  for (const [tool, file] of usesIn(input)) if (file && files.get(file) !== "Edit") files.set(file, tool);
  return files;
}

/** Why the host would not let its own tool at one of the call's files unasked, if a rule says so. */
export async function whyRefuse($: Engine, input: unknown): Promise<string | undefined> {
  const root = await $.session.root();
  for (const [file, tool] of namedFiles(input)) {
    const file_path = /^([/\\]|\w:)/.test(file) ? file : `${root}/${file}`;
    const change = tool === "Edit" && { old_string: "a", new_string: "b" };
    const { decision, rule } = await $.tool.check({ tool, input: { file_path, ...change } });
    if (!rule || decision === "allow") continue;
    return decision === "deny"
      ? `Nothing was done. ${file}: denied by the user's rule ${rule}.`
      : `Nothing was done. ${file} needs the user's approval (rule ${rule}): use your own ${tool} tool, which asks.`;
  }
  return undefined;
}
