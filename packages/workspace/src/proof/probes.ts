// Puts a statement before each changed one, to learn whether the tests execute it.
import path from "node:path";
import { languageOf, type ProbeLanguage } from "./probe-languages.js";
import type { SyntaxNode } from "./types.js";

/** A changed place, and how to put an expression there. */
export interface Site {
  line: number;
  /** `top`: it runs when the file is loaded. `declared`: it never runs, as with a type. */
  kind: "inner" | "top" | "declared";
  /** Text to insert, by offset. `§` stands for the expression. */
  inserts: [number, string][];
  /** The name of the function that starts here, if its head changed. */
  declares?: string;
  /** Where the function starts that it belongs to. A closure counts as part of the function around it. */
  within?: number;
}

/** A comment, or a Python docstring. Go's directives only look like comments. */
export const isProse = (node: SyntaxNode): boolean =>
  (node.type.endsWith("comment") && !node.text.startsWith("//go:")) ||
  (node.type === "expression_statement" &&
    node.children[0]?.type === "string" &&
    /^(block|module)$/.test(node.parent?.type ?? ""));

function statementsOf(block: SyntaxNode | null, language: ProbeLanguage): SyntaxNode[] {
  if (!block || !language.blocks.test(block.type)) return [];
  return block.children.flatMap((child) => {
    if (child.type === "statement_list") return statementsOf(child, language);
    return child.isNamed && !isProse(child) && !language.notStatements.test(child.type) ? [child] : [];
  });
}

function before(statement: SyntaxNode, file: string, text: string): Site["inserts"] {
  let first = statement;
  while (first.previousNamedSibling?.type === "attribute_item") first = first.previousNamedSibling;
  const indent = text.slice(text.lastIndexOf("\n", first.startIndex - 1) + 1, first.startIndex);
  if (file.endsWith(".py") && indent.trim() === "") return [[first.startIndex, `§\n${indent}`]];
  // Without it, a statement that relies on a line break to end would run on into the probe.
  return [[first.startIndex, /\.[cm]?[jt]sx?$/.test(file) ? ";§; " : "§; "]];
}

/** Its own name, or that of the variable or property that it is given to. */
function nameOfFunction(node: SyntaxNode): string | undefined {
  const given = ["name", "left", "key", "property"].map((field) => node.parent?.childForFieldName(field));
  return (node.childForFieldName("name") ?? given.find(Boolean))?.text.split(".").at(-1);
}

/** The body of an overload or an abstract method, which is not meant to run. */
const STUB = /^(\.\.\.|pass|raise NotImplementedError\b.*)$/;

/** `chain` leads from a token out to the root. */
function functionAround(chain: SyntaxNode[], language: ProbeLanguage): number | undefined {
  const functions = chain.filter(({ type }) => language.functions.test(type));
  const found = functions.find(({ type }) => /_(declaration|definition|item)$/.test(type)) ?? functions.at(-1);
  const [first] = statementsOf(found?.childForFieldName("body") ?? null, language);
  return first && STUB.test(first.text) ? undefined : found?.startIndex;
}

/** The innermost place that runs whenever `token` does. A changed signature counts once its function is entered. */
function siteOf(token: SyntaxNode, file: string, text: string, language: ProbeLanguage): Site {
  const line = token.startPosition.row + 1;
  const chain: SyntaxNode[] = [];
  for (let node: SyntaxNode | null = token; node; node = node.parent) chain.push(node);
  if (chain.some((node) => language.declarations?.(node))) return { line, kind: "declared", inserts: [] };

  const within = functionAround(chain, language);
  for (const node of chain) {
    const body = language.functions.test(node.type) ? node.childForFieldName("body") : null;
    const target = body ? (statementsOf(body, language)[0] ?? body) : node;
    const { parent } = target;
    if (!parent) break;
    const kind = chain.some(({ type }) => language.functions.test(type)) ? "inner" : "top";
    const declares = body && token.startIndex < body.startIndex ? nameOfFunction(node) : undefined;
    const [open, close] = language.wrap?.(target, parent) ?? [];
    if (open && close) {
      const inserts: Site["inserts"] = [
        [target.startIndex, open],
        [target.endIndex, close],
      ];
      return { line, kind, inserts, declares, within };
    }
    const isStatement =
      language.blocks.test(parent.type) && target.isNamed && !language.notStatements.test(target.type);
    if (isStatement) return { line, kind, inserts: before(target, file, text), declares, within };
  }
  return language.onLoad
    ? { line, kind: "top", inserts: [[text.length, language.onLoad]] }
    : { line, kind: "declared", inserts: [] };
}

/** The sites of the code on the changed lines, which count from 1. Undefined for a language that cannot be probed. */
export function findSites(root: SyntaxNode, file: string, text: string, lines: Set<number>): Site[] | undefined {
  const language = languageOf(file);
  if (!language) return undefined;
  const sites = new Map<string, Site>();
  const sorted = [...lines];
  const visit = (node: SyntaxNode): void => {
    const [first, last] = [node.startPosition.row + 1, node.endPosition.row + 1];
    if (isProse(node) || !(first === last ? lines.has(first) : sorted.some((line) => line >= first && line <= last)))
      return;
    if (node.children.length > 0 && !node.type.includes("string")) {
      for (const child of node.children) visit(child);
      return;
    }
    if (node.text.trim() === "") return;
    const site = siteOf(node, file, text, language);
    const key = site.inserts.join();
    if (!sites.has(key)) sites.set(key, site);
  };
  visit(root);
  return [...sites.values()];
}

/** The file with a probe at each site. A probe makes a folder in `marks`, named by its number; without `marks` it throws. */
export function withProbes(file: string, text: string, sites: [number, Site][], marks?: string): string {
  const language = languageOf(file);
  if (!language) return text;
  const inserts = sites.flatMap(([id, site]) => {
    const expression = marks ? language.mark(JSON.stringify(path.join(marks, String(id))), id) : language.trap;
    const end = site.inserts[1]?.[0] ?? Number.POSITIVE_INFINITY;
    // At one offset, what closes comes first, inner before outer; then what opens, outer before inner.
    return site.inserts.map(([at, template], index) => ({
      at,
      order: index === 1 ? -1 - (site.inserts[0]?.[0] ?? 0) : 1 / end,
      piece: template.replace("§", () => expression),
    }));
  });
  inserts.sort((a, b) => a.at - b.at || a.order - b.order);
  const pieces = inserts.map(({ at, piece }, index) => text.slice(inserts[index - 1]?.at ?? 0, at) + piece);
  const probed = pieces.join("") + text.slice(inserts.at(-1)?.at ?? 0);
  return language.header?.(probed) ?? probed;
}
