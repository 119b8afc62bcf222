import type { Node } from "web-tree-sitter";
import { Collector } from "./collector.js";
import type { Language } from "./language.js";
import type { Role } from "./trace.js";

export interface Occurrence {
  line: number;
  column: number;
  role: Role;
}

const LOOKAHEAD = 40;
const UNKNOWN: Role = { is: "unknown" };
const LOCAL: Role = { is: "local" };
const EXPORT: Role = { is: "export" };

const isField = (node: Node, name: string): boolean => node.parent?.childForFieldName(name)?.id === node.id;
const assignedTo = (node: Node | null | undefined): string => node?.parent?.childForFieldName("left")?.text ?? "";

/** Every place where the word stands in a file, with what it is there. */
export function occurrencesIn(language: Language, root: Node, text: string, name: string): Occurrence[] {
  const trace = Collector.trace(language, root, name);
  const found: Occurrence[] = [];
  let [line, counted] = [1, 0];

  function roleOf(node: Node, at: number): Role {
    const { type, parent } = node;
    if (/comment/.test(type + parent?.type) || type === "jsx_text") return { is: "prose" };
    if (/string/.test(type)) return roleInString(node, at);
    if (node.text !== name || /^(global|nonlocal)_statement$/.test(parent?.type ?? "")) return UNKNOWN;
    if (isCommonJsExport(node)) return EXPORT;
    if (parent?.type === "export_specifier") return roleInExport(node, parent);
    // In Go, the key of `T{Name: 1}` is a field or a constant, and only types can tell.
    if (parent?.parent?.type === "keyed_element" && parent.parent.firstNamedChild?.id === parent.id) return UNKNOWN;
    if (parent?.type === "shorthand_field_initializer") return UNKNOWN;
    const opening =
      parent?.type === "jsx_closing_element" ? parent.parent?.firstChild?.childForFieldName("name") : null;
    const role = trace.byEnd.get((opening ?? node).endIndex);
    if (role?.is === "reference") return { ...role, isShorthand: type === "shorthand_property_identifier" };
    return role ?? roleInBinding(node, at);
  }

  function roleInBinding(node: Node, at: number): Role {
    const around = trace.bindings.filter(({ from, to }) => from <= at && at < to);
    const next = text.slice(node.endIndex, node.endIndex + LOOKAHEAD);
    // In `from cart import cart` the first is a module. In `use a::b` the first may be a module or a type.
    if (node.parent?.type === "dotted_name" && /^(\.|\s+import\b)/.test(next)) return LOCAL;
    if (/^(\.|::)/.test(next)) return UNKNOWN;
    const imported = around.find(({ chain }) => chain?.at(-1) === name)?.chain;
    const isOtherAlias = isField(node, "alias") && node.parent?.firstNamedChild?.text !== name;
    if (imported) return isOtherAlias ? UNKNOWN : { is: "reference", chain: imported, call: false };
    // Taking a value apart reads a member of it.
    if (/shorthand/.test(node.type) || (node.parent?.type === "pair_pattern" && isField(node, "key"))) return UNKNOWN;
    const isKey = /^(pair|keyword_argument|jsx_attribute|property_signature)$/.test(node.parent?.type ?? "");
    return isKey || around.length > 0 ? LOCAL : UNKNOWN;
  }

  function roleInExport(node: Node, specifier: Node): Role {
    const exported = (specifier.childForFieldName("alias") ?? node).text;
    if (isField(node, "alias")) return UNKNOWN;
    const chain = trace.facts.exports.find(([key]) => key === exported)?.[1];
    return chain ? { is: "reference", chain, call: false } : UNKNOWN;
  }

  /** A string that is just the name, or a dotted path to it, may be looked up as one. */
  function roleInString(node: Node, at: number): Role {
    const literal = /content|fragment/.test(node.type) ? (node.parent ?? node) : node;
    if (assignedTo(literal.parent) === "__all__") return EXPORT;
    const isTitle = trace.facts.symbols.some((symbol) => symbol.kind === "test" && symbol.line === line);
    const isModulePath = /import|export/.test(literal.parent?.type ?? "");
    const around = `${text.slice(literal.startIndex, at)}\0${text.slice(at + name.length, literal.endIndex)}`;
    const isLookedUp = /^\w*["'`]([\w.]+[.:])?\0(\.[\w.]+)?["'`]$/.test(around) || /\{\0[:}]/.test(around);
    return isLookedUp && !isTitle && !isModulePath ? UNKNOWN : { is: "prose" };
  }

  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    if (/[\p{L}\p{N}_$]/u.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) continue;
    for (; counted < at; counted++) if (text[counted] === "\n") line++;
    const node = root.descendantForIndex(at, at + name.length);
    const column = at === 0 ? 0 : at - text.lastIndexOf("\n", at - 1) - 1;
    found.push({ line, column, role: node ? roleOf(node, at) : UNKNOWN });
  }
  return found;
}

/** The `a` of `exports.a = ...`, `module.exports = { a }` or `export default { a: ... }`. */
function isCommonJsExport(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === "member_expression") {
    const object = parent.childForFieldName("object")?.text ?? "";
    return isField(node, "property") && /^(module\.)?exports$/.test(object);
  }
  const object = node.type === "shorthand_property_identifier" ? parent : isField(node, "key") ? parent?.parent : null;
  return (
    object?.type === "object" &&
    (assignedTo(object) === "module.exports" ||
      (isField(object, "value") && object.parent?.type === "export_statement"))
  );
}
