import type { Node } from "web-tree-sitter";
import { extensionOf, languageOf, withBuiltIns } from "../languages/index.js";

/** Hands a file's syntax tree to `read`, which must not keep its nodes. Undefined for a language with no parser. */
export async function readSyntax<T>(path: string, text: string, read: (root: Node) => T): Promise<T | undefined> {
  const grammar = languageOf(withBuiltIns(), path)?.grammars[extensionOf(path)];
  if (!grammar) return undefined;
  const { withTree } = await import("../parse/parser.js");
  return withTree(grammar(), text, read);
}
