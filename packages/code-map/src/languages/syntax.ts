import path from "node:path/posix";
import type { Node } from "web-tree-sitter";
import { groupBy } from "../common/group-by.js";
import { type Chain, UNKNOWN } from "../parse/facts.js";
import type { Project, Visitor } from "../parse/language.js";

/** Deep enough for any chain worth tracing, and shallow enough for the stack. */
const MAX_DEPTH = 24;

export const field = (node: Node | null | undefined, name: string): Node | null =>
  node?.childForFieldName(name) ?? null;

export const childOfType = (node: Node | null, type: string): Node | null =>
  node?.children.find((child) => child.type === type) ?? null;

export type ChainOf = (node: Node | null | undefined) => Chain;
type ChainRule = (node: Node, chainOf: ChainOf) => Chain;

/** Makes the function that turns an expression or type into a chain, from one rule for each node type. */
export function chainReader(rules: Record<string, ChainRule>): ChainOf {
  let depth = 0;
  const chainOf: ChainOf = (node) => {
    if (!node || depth > MAX_DEPTH) return UNKNOWN;
    depth++;
    try {
      return rules[node.type]?.(node, chainOf) ?? UNKNOWN;
    } finally {
      depth--;
    }
  };
  return chainOf;
}

export const named: ChainRule = (node) => [node.text];
export const firstChild: ChainRule = (node, chainOf) => chainOf(node.firstNamedChild);
export const lastChild: ChainRule = (node, chainOf) => chainOf(node.lastNamedChild);

export function inField(name: string, ...then: string[]): ChainRule {
  return (node, chainOf) => [...chainOf(field(node, name)), ...then];
}

export function member(object: string, name: string): ChainRule {
  return (node, chainOf) => [...chainOf(field(node, object)), field(node, name)?.text ?? "?"];
}

/** The same rule or visitor for each of the node types in a space-separated list. */
export function each<T>(types: string, value: T): Record<string, T> {
  return Object.fromEntries(words(types).map((type) => [type, value]));
}

export const words = (list: string): string[] => list.trim().split(/\s+/);

/** Reports a name or member as a use. `last` is the field of a member's name, which means nothing by itself. */
export function uses(chainOf: ChainOf, last?: string): Visitor {
  return (node, file) => {
    file.use(node, chainOf);
    if (last) file.skip(field(node, last));
  };
}

export const escapePattern = (text: string): string => text.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const stemOf = (file: string): string => path.basename(file).replace(/(\.d)?\.[^.]+$/, "");

export const folderName = (file: string): string => path.basename(path.dirname(file));

/** The folders from a file's own up to the root, which is `.`. */
export function foldersAbove(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}

/** The project's files with this extension, by folder. */
export function filesByFolder(project: Project, extension: string): Promise<Map<string, string[]>> {
  return project.once(`folders ${extension}`, async () =>
    groupBy(
      (await project.files()).filter((file) => file.endsWith(extension)),
      path.dirname,
    ),
  );
}

export interface Package {
  name: string;
  folder: string;
  manifest: string;
}

/** The packages of the project: each manifest with the name that it declares. */
export function packagesOf(
  project: Project,
  fileName: string,
  nameIn: (text: string) => string | undefined,
): Promise<Package[]> {
  return project.once(`packages ${fileName}`, async () =>
    (await project.files()).flatMap((file) => {
      if (file !== fileName && !file.endsWith(`/${fileName}`)) return [];
      const manifest = project.text(file) ?? "";
      return [{ name: nameIn(manifest) ?? "", folder: path.dirname(file), manifest }];
    }),
  );
}
