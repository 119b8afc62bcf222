// Puts a statement before each changed one, to learn whether the tests execute it.
import path from "node:path";
import type { SyntaxNode } from "./types.js";

/** A changed place, and how to put an expression there. */
export interface Site {
  line: number;
  /** `top`: it runs when the file is loaded. `declared`: it never runs, as with a type. */
  kind: "inner" | "top" | "declared";
  /** Text to insert, by offset. `§` stands for the expression. */
  inserts: [number, string][];
}

interface ProbeLanguage {
  files: RegExp;
  /** Nodes whose named children are statements. */
  blocks: RegExp;
  /** Children of those that nothing may be put before. */
  notStatements: RegExp;
  functions: RegExp;
  declarations?(node: SyntaxNode): boolean;
  /** The text around a body or branch that has no braces. */
  wrap?(node: SyntaxNode, parent: SyntaxNode): [string, string] | undefined;
  /** Added to the end of a file, it runs when the file is loaded. */
  onLoad?: string;
  header?(text: string): string;
  /** An expression that makes the folder `quoted`. */
  mark(quoted: string, id: number): string;
  trap: string;
}

const isField = (node: SyntaxNode, parent: SyntaxNode, ...names: string[]): boolean =>
  names.some((name) => parent.childForFieldName(name)?.id === node.id);

const LANGUAGES: ProbeLanguage[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    blocks: /^(statement_block|switch_case|switch_default)$/,
    notStatements: /^(?!.*(statement|declaration|statement_block)$)/,
    functions: /^(arrow_function|method_definition|(generator_)?function(_declaration|_expression)?)$/,
    declarations: ({ type }) => /^(interface|type_alias|ambient)_declaration$/.test(type),
    wrap(node, parent): [string, string] | undefined {
      if (node.type === "statement_block" || node.type === "if_statement" || !node.isNamed) return undefined;
      if (parent.type === "arrow_function" && isField(node, parent, "body")) return ["(§, ", ")"];
      if (parent.type === "ternary_expression" && !isField(node, parent, "condition")) return ["(§, ", ")"];
      const isBranch =
        parent.type === "else_clause" || (parent.type === "if_statement" && isField(node, parent, "consequence"));
      return isBranch ? ["{§; ", "}"] : undefined;
    },
    onLoad: "\n;§;\n",
    // As text, so that no type checker or bundler looks inside.
    mark: (quoted, id) =>
      `Function(${JSON.stringify(`try{process.reached${id}??=process.getBuiltinModule("fs").mkdirSync(${quoted})??1}catch{}`)})()`,
    trap: 'Function("throw new Error()")()',
  },
  {
    files: /\.py$/,
    blocks: /^block$/,
    notStatements: /^case_clause$/,
    functions: /^(function_definition|lambda)$/,
    wrap: (node, parent) => (parent.type === "lambda" && isField(node, parent, "body") ? ["(§, ", ")[1]"] : undefined),
    onLoad: "\n§\n",
    mark: (quoted, id) =>
      `(hasattr(__import__("sys"), "reached${id}") or (setattr(__import__("sys"), "reached${id}", 1), __import__("os").makedirs(${quoted}, exist_ok=True)))`,
    trap: "(1 / 0)",
  },
  {
    files: /\.go$/,
    blocks: /^(block|statement_list|(expression|default|type|communication)_case)$/,
    notStatements: /^(?!.*(statement|declaration|block)$)|^(receive|send)_statement$/,
    functions: /^(function_declaration|method_declaration|func_literal)$/,
    onLoad: "\nfunc init() { § }\n",
    header: (text) => text.replace(/^package \w+/m, '$&; import probeos "os"'),
    mark: (quoted) => `probeos.Mkdir(${quoted}, 0700)`,
    trap: "func() { panic(probeos.ErrInvalid) }()",
  },
  {
    files: /\.rs$/,
    blocks: /^block$/,
    notStatements: /^(label|(inner_)?attribute_item)$/,
    functions: /^(function_item|closure_expression)$/,
    declarations: ({ type, children }) =>
      /^(const|static)_item$/.test(type) ||
      children.some((child) => child.type === "function_modifiers" && child.text.includes("const")),
    wrap: (node, parent) =>
      /^(match_arm|closure_expression)$/.test(parent.type) &&
      node.type !== "block" &&
      isField(node, parent, "value", "body")
        ? ["{§; ", "}"]
        : undefined,
    mark: (quoted) => `{ extern crate std; let _ = std::fs::create_dir(${quoted}); }`,
    trap: "if true { panic!() }",
  },
  {
    files: /\.java$/,
    blocks: /^(block|constructor_body|switch_block_statement_group)$/,
    notStatements: /^(explicit_constructor_invocation|switch_label)$/,
    functions: /^(method_declaration|constructor_declaration)$/,
    mark: (quoted) => `new java.io.File(${quoted}).mkdir()`,
    trap: 'Integer.parseInt("")',
  },
];

const languageOf = (file: string): ProbeLanguage | undefined => LANGUAGES.find(({ files }) => files.test(file));

/** A comment, or a Python docstring. */
const isProse = ({ type, children, parent }: SyntaxNode): boolean =>
  type.endsWith("comment") ||
  (type === "expression_statement" && children[0]?.type === "string" && /^(block|module)$/.test(parent?.type ?? ""));

/** Equal for two texts that differ only in comments and layout. */
export function syntaxPrint(node: SyntaxNode): string {
  if (isProse(node)) return "";
  const isLeaf = node.children.length === 0 || /string|template|jsx_text|regex|token_tree/.test(node.type);
  return isLeaf ? `${node.text.trim()}\0` : `(${node.children.map(syntaxPrint).join("")})`;
}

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

/** The innermost place that runs whenever `token` does. A changed signature counts once its function is entered. */
function siteOf(token: SyntaxNode, file: string, text: string, language: ProbeLanguage): Site {
  const line = token.startPosition.row + 1;
  const chain: SyntaxNode[] = [];
  for (let node: SyntaxNode | null = token; node; node = node.parent) chain.push(node);
  if (chain.some((node) => language.declarations?.(node))) return { line, kind: "declared", inserts: [] };

  for (const node of chain) {
    const body = language.functions.test(node.type) ? node.childForFieldName("body") : null;
    const target = body ? (statementsOf(body, language)[0] ?? body) : node;
    const { parent } = target;
    if (!parent) break;
    const kind = chain.some(({ type }) => language.functions.test(type)) ? "inner" : "top";
    const [open, close] = language.wrap?.(target, parent) ?? [];
    if (open && close) {
      const inserts: Site["inserts"] = [
        [target.startIndex, open],
        [target.endIndex, close],
      ];
      return { line, kind, inserts };
    }
    const isStatement =
      language.blocks.test(parent.type) && target.isNamed && !language.notStatements.test(target.type);
    if (isStatement) return { line, kind, inserts: before(target, file, text) };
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
