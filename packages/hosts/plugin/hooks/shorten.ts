import type { Settings } from "./api.ts";

const SUMMARY_LENGTH = 60;
/** An entry starts with `- name:`, and may span lines. */
const ENTRY = /^- ([^\s:]+): (.*)(\n(?!- |$).*)*/gm;
const PREAMBLE = /^Use (this (skill|agent) )?(to|when(ever)?) (you are about to |the user wants to )?/;

export const SHORT_TOOL_SEARCH = `Loads the schemas of deferred tools, which are known only by name and cannot be called \
until loaded. Query: "select:Read,Edit" for exact names, else keywords; "+word" must be in the name.`;

/** Cuts the named entries of a listing to their first words. */
export function shortenListing(listing: string, names: ReadonlySet<string>): string {
  return listing.replace(ENTRY, (entry, name: string, firstLine: string) => {
    if (!names.has(name)) return entry;
    const [sentence = ""] = firstLine.replace(PREAMBLE, "").split(/(?<=\.) (?=[A-Z(])/);
    const isShort = sentence.length <= SUMMARY_LENGTH;
    return `- ${name}: ${isShort ? sentence : `${sentence.slice(0, SUMMARY_LENGTH).replace(/\s+\S*$/, "")}…`}`;
  });
}

/** Leaves only the names of the named entries. */
export function namesOnly(listing: string, names: ReadonlySet<string>): string {
  return listing.replace(ENTRY, (entry, name: string) => (names.has(name) ? `- ${name}` : entry));
}

/** A notice of new deferred tools, without the words on how to load them, which ToolSearch's description has. */
export function shortenDeferred(notice: string, more: string[]): string {
  const missing = more.filter((name) => !notice.split("\n").includes(name));
  const lead = ["Deferred tools, which ToolSearch loads:", ...missing].join("\n");
  return notice.replace(/^The following deferred tools are now available.*:$/m, lead);
}

/** Parts what is worth remembering from the form of a memory's file, which matters only when one is written. */
export function splitMemory(section: string): { kept: string; form: string } | undefined {
  const [, start, form, kinds, index, rest] =
    /^(.*?) (Each memory is one file .*?)\n\n(`user`: .*?)\n\n(After writing .*?)\n\n(.*)$/s.exec(section) ?? [];
  if (!rest) return undefined;
  const pointer = "Load Write with ToolSearch first: its description gives the format and the index, MEMORY.md.";
  return { kept: `${start} ${pointer}\n\n${kinds}\n\n${rest}`, form: `# Memory files\n${form}\n\n${index}` };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one
const COLOUR = /\u001b\[[\d;]*m/g;
/** Here the codes are a file's content, or the very thing that is being looked at. */
const WANTS_CODES = /^\s*(cat|sed|head|tail|grep|rg|printf|echo|git (diff|show))\b|colou?r|ansi\b|\\(033|x1b|e\[)/i;

export function withoutColour(output: string, command: string): string {
  return WANTS_CODES.test(command) ? output : output.replace(COLOUR, "");
}

/** Whether a hook of the user's, such as a formatter, waits for this tool and would miss DevFlow's. */
export function isWatched(tool: string, { hooks }: Settings): boolean {
  return [...(hooks?.PreToolUse ?? []), ...(hooks?.PostToolUse ?? [])].some(
    ({ matcher = "" }) => matcher.includes(tool) && !matcher.includes("mcp__"),
  );
}
