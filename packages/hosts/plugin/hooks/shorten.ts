import type { Settings } from "./api.ts";

const SUMMARY_LENGTH = 60;
const MIN_REPEAT_LENGTH = 120;
/** An entry starts with `- name:`, and may span lines. */
const ENTRY = /^- ([^\s:]+): (.*)(\n(?!- |$).*)*/gm;
const PREAMBLE = /^Use (this (skill|agent) )?(to|when(ever)?) (you are about to |the user wants to )?/;
const DEFERRED_LEAD = /^The following deferred tools are now available.*:$/m;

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

/** The named entries, whole. */
export function entriesOf(listing: string, names: ReadonlySet<string>): string {
  return [...listing.matchAll(ENTRY)].flatMap(([entry, name = ""]) => (names.has(name) ? [entry] : [])).join("\n");
}

/** A notice of new deferred tools, without the words on how to load them, which ToolSearch's description has. */
export function shortenDeferred(notice: string, more: string[]): string {
  const missing = more.filter((name) => !notice.split("\n").includes(name));
  const lead = ["Deferred tools, which ToolSearch loads:", ...missing].join("\n");
  return notice.replace(DEFERRED_LEAD, lead);
}

/** Whether a notice of deferred tools names only these. */
export function onlyRepeats(notice: string, names: string[]): boolean {
  const [lead = "", ...listed] = notice.trim().split("\n");
  return DEFERRED_LEAD.test(lead) && listed.every((name) => names.includes(name));
}

/** Parts what memory is for, and how far to trust it, from how to save one, which matters only when one is written. */
export function splitMemory(section: string): { kept: string; form: string } | undefined {
  const [, place, form, recall] =
    /^(.*?\.) (This directory already exists.*?`user`: .*?`feedback`: .*?`project`: .*?`reference`: .*?) (Recalled memories .*)$/s.exec(
      section,
    ) ?? [];
  if (!recall) return undefined;
  const pointer = `Save there who the user is, their corrections and preferences, ongoing work and outside resources. \
Load Write with ToolSearch first: its description has the rules.`;
  return { kept: `${place} ${pointer} ${recall}`, form: `# Memory files\n${form}` };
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
  return matches(hooks?.PreToolUse, tool) || matches(hooks?.PostToolUse, tool) || vetsReads({ hooks });
}

/** Whether a hook of the user's may forbid a Read. DevFlow's server then refuses to read, and asks before it edits. */
export const vetsReads = ({ hooks }: Settings): boolean => matches(hooks?.PreToolUse, "Read");

const matches = (groups: { matcher?: string }[] | undefined, tool: string): boolean =>
  (groups ?? []).some(({ matcher = "" }) => matcher.includes(tool) && !matcher.includes("mcp__"));

/** An install for the user and one in the project each send the guidance after a compaction or `/clear`. */
export function withoutRepeats(text: string): string {
  const lines = text.split("\n");
  const isRepeat = (line: string, at: number): boolean =>
    line.length > MIN_REPEAT_LENGTH && lines.slice(0, at).some((earlier) => earlier.endsWith(line));
  return lines.filter((line, at) => !isRepeat(line, at)).join("\n");
}
