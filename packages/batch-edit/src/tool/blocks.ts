// Edits written as plain text, which spares a model the keys and quotes of JSON for each one.
import { inputError } from "@devflow/core/errors";
import { parsePlace } from "../plan/address.js";
import { type Edit, OPERATIONS } from "../types.js";

/** A diff's own `@@ -1,2 +1,3 @@` is text. */
const HEADER = /^@@ (?!.* @@)(\S.*)(?:\r?\n|$)/m;
const OPERATION = new RegExp(`^(?:(${OPERATIONS.join("|")}|replace|create) +)?(.*?)(?: +< +(.+))?$`);

const BY_NUMBER = /(^|:)\d+(-\d+)?$/;

interface Header {
  header: string;
  word: string | undefined;
  place: string;
  from: string | undefined;
}

export const BLOCKS_GUIDE = `blocks: each is a line "@@ [before|after|delete] PLACE", then the exact new lines. PLACE: \
path:12-20 as read or search numbered them, path#symbol, or path (a new file; with after, its end). Omit path to repeat \
the last. "@@ after a:4 & b:9" writes the same lines in both. "@@ after PLACE < 30-40" copies old lines. "@@ move path" and "@@ rename path#symbol" (with its uses) take the new name.`;

export function parseBlocks(text: string): Partial<Edit>[] {
  const [lead = "", ...parts] = text.split(HEADER);
  if (lead.trim()) throw inputError("bad-text", 'Nothing changed. blocks must start with a line "@@ PLACE".');
  const edits: Partial<Edit>[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [header = "", body = ""] = parts.slice(at, at + 2);
    const [, word, places = "", from] = OPERATION.exec(header.trim()) ?? [];
    for (const place of splitPlaces(places)) edits.push(...parseBlock({ header, word, place, from }, body));
  }
  return edits;
}

/** Only places given by line numbers are joined, as a file's name or a heading may hold " & " too. */
function splitPlaces(text: string): string[] {
  const places = text.split(" & ");
  return places.every((place) => BY_NUMBER.test(place)) ? places : [text];
}

function parseBlock({ header, word, place, from }: Header, body: string): Partial<Edit>[] {
  const op = OPERATIONS.find((known) => known === word);
  const edit = { ...parsePlace(place), ...(op && { op }) };
  if (op === "move" || op === "rename") return [{ ...edit, new_str: body.trim() }];
  if (op === "delete") return [{ ...edit, ...(body.trim() && { new_str: body }) }];
  // Written into a file, a diff's marks would break it without a word.
  if (/^\+/m.test(body) && /^-/m.test(body) && !/^[^+\- \r\n]/m.test(body))
    throw inputError("bad-text", `Nothing changed. Under "@@ ${header}", write the new lines alone, not a diff.`);
  const lines = body && !body.endsWith("\n") ? `${body}\n` : body;
  if (!from) return [{ ...edit, new_str: lines }];
  const below: Partial<Edit> = { ...edit, op: op ?? "after", new_str: lines };
  return [{ ...edit, from }, ...(lines ? [below] : [])];
}
