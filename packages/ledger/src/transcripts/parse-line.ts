import { isObject } from "./readers/fields.js";
import type { JsonObject, Shortcut } from "./readers/types.js";

/** Searching a shorter line costs more than it can save. */
const SHORTCUT_FROM_BYTES = 1500;

/** Gives undefined for what is no JSON object. */
type LineParser = (bytes: Buffer) => JsonObject | "blank" | undefined;

export function lineParser(shortcut?: Shortcut): LineParser {
  const marks = shortcut?.marks.map((mark) => Buffer.from(mark)) ?? [];

  const parseHead = (bytes: Buffer): JsonObject | undefined => {
    // A line that was cut short must still count as torn.
    if (bytes.length < SHORTCUT_FROM_BYTES || !bytes.subarray(-2).includes("}")) return undefined;
    for (const mark of marks) {
      const at = bytes.indexOf(mark);
      if (at === -1) continue;
      // One brace closes the text only if the mark is a key of the line itself.
      const head = parseObject(`${bytes.toString("utf8", 0, at + mark.length)}null}`);
      return head && shortcut?.suffices(head) ? head : undefined;
    }
    return undefined;
  };

  return (bytes) => {
    const head = parseHead(bytes);
    if (head) return head;
    const text = bytes.toString().trim();
    return text === "" ? "blank" : parseObject(text);
  };
}

function parseObject(text: string): JsonObject | undefined {
  if (!text.startsWith("{")) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
