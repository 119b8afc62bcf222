import { isProse } from "./probes.js";
import type { CheckContext, SyntaxNode } from "./types.js";

/** Equal for two texts that differ only in comments and layout. Nodes for which `isShared` holds are left unread. */
function syntaxPrint(node: SyntaxNode, isShared: (node: SyntaxNode) => boolean): string {
  if (isProse(node)) return "";
  if (isShared(node)) return `${node.text}\0`;
  const isLeaf = node.children.length === 0 || /string|template|jsx_text|regex|token_tree/.test(node.type);
  return isLeaf ? `${node.text.trim()}\0` : `(${node.children.map((child) => syntaxPrint(child, isShared)).join("")})`;
}

/** Whether two versions of a file differ only in comments and layout. False for a language with no parser. */
export async function isSameCode(file: string, one: string, other: string, { code }: CheckContext): Promise<boolean> {
  let [head, tail] = [0, 0];
  const most = Math.min(one.length, other.length);
  while (head < most && one[head] === other[head]) head++;
  while (tail < most - head && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const print = (text: string): Promise<string | undefined> | undefined =>
    code?.readSyntax(file, text, (root) =>
      syntaxPrint(root, ({ startIndex, endIndex }) => endIndex < head || startIndex > text.length - tail),
    );
  const first = await print(one);
  return first !== undefined && first === (await print(other));
}
