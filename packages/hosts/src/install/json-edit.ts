import { isDeepStrictEqual } from "node:util";
import { parseSettings } from "@devflow/batch-edit/host-rules";
import { inputError } from "@devflow/core/errors";
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  modify,
  type Node,
  parseTree,
  stripComments,
} from "jsonc-parser";

export type JsonChange =
  /** Sets a key. `previous` is the text of what it held before. */
  | { kind: "set"; at: string[]; value: unknown; previous?: string }
  /** Adds an item to a list. */
  | { kind: "add"; at: string[]; value: unknown };

/** Marks an entry as DevFlow's, whichever machine or release wrote it. */
export const OWN_ENTRY =
  /devflow-hook\.cjs|"--hooked"|"server":\s*"devflow"|dist[/\\]+marketplace([/\\]+codebuddy)?"|\/router\/out-\*\.txt/;

const LINE_WIDTH = 80;

const nodeAt = (text: string, at: string[]): Node | undefined => {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, at);
};
/** Through JSON, as the parser's objects have no prototype and would never equal ours. */
const jsonOf = (node: Node): unknown => JSON.parse(JSON.stringify(getNodeValue(node)));
const textOf = ({ offset, length }: Node, text: string): string => text.slice(offset, offset + length);
const isOwnValue = (value: unknown): boolean => OWN_ENTRY.test(JSON.stringify(value));
const isOwn = (node: Node): boolean => isOwnValue(getNodeValue(node));

/** A host's own settings screen may put the user's hook into our group. */
function withoutOthersHooks(item: unknown): unknown {
  const { hooks } = Object(item);
  return Array.isArray(hooks) ? { ...Object(item), hooks: hooks.filter(isOwnValue) } : item;
}

function requireRoom(file: string, text: string, { kind, at }: JsonChange): void {
  const refusal = (depth: number, fault: string): Error =>
    inputError("bad-settings", `${file}: ${at.slice(0, depth).join(".") || "the content"} ${fault}.`);
  for (let depth = 0; depth <= at.length - (kind === "set" ? 1 : 0); depth++) {
    const [node, wanted] = [nodeAt(text, at.slice(0, depth)), depth === at.length ? "array" : "object"];
    if (node && node.type !== wanted) throw refusal(depth, `must be an ${wanted}, not ${node.type}`);
    // An edit would go to the first, and hosts read the last.
    const named = node?.children?.filter(
      (entry) => entry.type === "property" && entry.children?.[0]?.value === at[depth],
    );
    if (named && named.length > 1) throw refusal(depth + 1, "is there twice. Merge the two");
  }
}

export function addToJson(file: string, text: string, change: JsonChange): [string, JsonChange] {
  parseSettings(text, file);
  const { kind, at, value } = change;
  requireRoom(file, text, change);
  const node = nodeAt(text, at);
  const present = kind === "set" ? [node ?? []].flat() : (node?.children ?? []);
  if (present.some((item) => isDeepStrictEqual(withoutOthersHooks(jsonOf(item)), value))) return [text, change];

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  // Codex trusts a hook by its position, so new entries go last. But there they would part a line from its comment.
  const goesFirst = stripComments(text) !== text;
  const edits = modify(text, kind === "add" ? [...at, goesFirst ? 0 : -1] : at, value, {
    isArrayInsertion: kind === "add",
    getInsertionIndex: (keys) => (goesFirst ? 0 : keys.length),
    formattingOptions: { insertSpaces: indent[0] === " ", tabSize: indent.length, eol: "\n" },
  });
  const tidy = kind === "set" ? edits.map((edit) => ({ ...edit, content: withShortListsJoined(edit.content) })) : edits;
  return [applyEdits(text, tidy), kind === "set" && node ? { ...change, previous: textOf(node, text) } : change];
}

/** As formatters want them, since a project's check of its JSON files finds this one too. */
function withShortListsJoined(json: string): string {
  return json.replace(/^(.*\[)\n((?:\s*".*",?\n)+)\s*\]/gm, (list, start: string, items: string) => {
    const joined = `${start}${items.trim().replaceAll(/\n\s*/g, " ")}]`;
    return joined.length < LINE_WIDTH ? joined : list;
  });
}

/** Takes the change out again, with any container that it leaves empty and that `original` did not have. */
export function takeFromJson(file: string, text: string, change: JsonChange, original: string): string {
  parseSettings(text, file);
  const { at, value } = change;
  const isOurs = (node: Node): boolean => isDeepStrictEqual(jsonOf(node), value) || isOwn(node);
  const node = nodeAt(text, at);
  const ours = change.kind === "set" ? [node ?? []].flat().find(isOurs) : node?.children?.find(isOurs);
  if (!ours) return text;
  if (change.kind === "set" && change.previous) {
    return applyEdits(text, [{ offset: ours.offset, length: ours.length, content: change.previous }]);
  }

  const hooks = findNodeAtLocation(ours, ["hooks"])?.children ?? [];
  let rest = removeNode(text, (hooks.every(isOwn) ? undefined : hooks.find(isOwn)) ?? ours);
  for (let depth = at.length; depth > 0; depth--) {
    const container = nodeAt(rest, at.slice(0, depth));
    const isBare = container && /^[[{]\s*[\]}]$/.test(textOf(container, rest));
    if (isBare && !nodeAt(original, at.slice(0, depth))) rest = removeNode(rest, container);
  }
  return rest;
}

/** Cuts out a value, its key and one comma. The library's own removal also takes the comments next to it. */
function removeNode(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const commaAfter = (item?: Node): number | undefined => {
    if (!item) return undefined;
    const scanner = createScanner(text, true);
    scanner.setPosition(item.offset + item.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  };
  const comma = commaAfter(node) ?? commaAfter(siblings[siblings.indexOf(node) - 1]);
  const end = node.offset + node.length;
  const withoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [withoutComma(0, node.offset), withoutComma(end, text.length)];
  // Its line goes too, if nothing else stood on it.
  return /^[ \t]*\n/.test(after) ? before.replace(/\n[ \t]*$/, "") + after : before + after;
}
