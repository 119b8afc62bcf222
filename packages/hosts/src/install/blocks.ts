// DevFlow's lines in a TOML or plain file. Codex and people write between the marks too, so only these lines are DevFlow's.
import { isDeepStrictEqual } from "node:util";
import { inputError } from "@devflow/core/errors";
import { fieldsOf, type Payload } from "@devflow/hook-cli";
import { parse } from "smol-toml";
import { parseToml } from "./toml.js";

/** Lines between two marker comments. TOML's top-level keys must come before any table, so they go at the start. */
export interface Block {
  kind: "block";
  place: "start" | "end";
  text: string;
  /** Letters, digits and spaces that tell it from other blocks in the file. */
  name?: string;
}

export const BLOCK_MARK = "# >>> devflow";

const TOML_ADVICE =
  "Remove any server named devflow, and write each other one as a table, [mcp_servers.NAME], not inline.";

const isToml = (file: string): boolean => file.endsWith(".toml");
const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
const serverIn = (config: Payload): unknown => fieldsOf(config.mcp_servers).devflow;

function marksOf({ place, name = place === "start" ? "settings" : "server" }: Block): [string, string] {
  return [`${BLOCK_MARK} ${name}`, `# <<< devflow ${name}`];
}

export function addBlock(file: string, text: string, block: Block): string {
  const [opening, closing] = marksOf(block);
  const marked = `${opening}\n${block.text}${closing}\n`;
  const isThere = isToml(file) && text.includes(opening) && holds(parseToml(text, file), parse(block.text));
  if (isThere || text.includes(marked)) return text;
  const rest = takeBlock(file, text, block);
  const next = block.place === "start" ? marked + rest : `${rest}${/(^|\n)$/.test(rest) ? "" : "\n"}${marked}`;
  if (isToml(file) && !isValidToml(next))
    throw inputError("bad-settings", `${file} has an entry that clashes with DevFlow's. ${TOML_ADVICE}`);
  return next;
}

/** A setting that the user has changed is theirs now. The server goes whole, as no part of it can stand alone. */
export function takeBlock(file: string, text: string, block: Block): string {
  const [opening, closing] = marksOf(block);
  const isMarked = text.includes(opening) || text.includes(closing);
  // Codex drops the comment above a table that it writes again.
  const takesServer =
    isToml(file) &&
    block.place === "end" &&
    (isMarked || JSON.stringify(serverIn(parseToml(text, file)) ?? "").includes('"--hooked"'));
  const own = linesOf(block.text).map((line) => line.trim());
  let isInside = isMarked && !text.includes(opening);
  let table: "none" | "server" | "other" = "none";

  const isOwn = (statement: string): boolean => {
    const line = statement.trim();
    if (line === opening || line === closing) {
      isInside = line === opening;
      return true;
    }
    if (isToml(file) && line.startsWith("[")) table = serverIn(parse(statement)) ? "server" : "other";
    if (!takesServer) return isInside && table === "none" && own.includes(line);
    return table === "server" && (line === "" ? isInside : !line.startsWith("#"));
  };
  return (isToml(file) ? statementsOf(file, text) : linesOf(text)).filter((each) => !isOwn(each)).join("");
}

/** Each header, pair, comment and blank line. A value may span lines, so a statement is the fewest lines that parse. */
function statementsOf(file: string, text: string): string[] {
  parseToml(text, file);
  const statements: string[] = [];
  let pending = "";
  for (const line of linesOf(text)) {
    pending += line;
    if (!isValidToml(pending)) continue;
    statements.push(pending);
    pending = "";
  }
  return [...statements, pending];
}

function isValidToml(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether a config has all of these values, among any others. */
function holds(config: unknown, wanted: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null || Array.isArray(wanted)) return isDeepStrictEqual(config, wanted);
  return Object.entries(wanted).every(([key, value]) => holds(fieldsOf(config)[key], value));
}
