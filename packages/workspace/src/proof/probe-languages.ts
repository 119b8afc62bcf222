// Where each language takes a probe, by tree-sitter's names for its nodes.
import type { SyntaxNode } from "./types.js";

export interface ProbeLanguage {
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
    header(text): string {
      const guards = [...text.matchAll(/(probeOnce\d+)\.Do/g)].map(([, name]) => name);
      const imported = text.replace(/^package \w+/m, '$&; import probeos "os"; import probesync "sync"');
      return `${imported}\nvar ${["_", ...guards].join(", ")} probesync.Once\n`;
    },
    mark: (quoted, id) => `probeOnce${id}.Do(func() { probeos.Mkdir(${quoted}, 0700) })`,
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
    mark: (quoted) =>
      `{ extern crate std; static ONCE: std::sync::Once = std::sync::Once::new(); ONCE.call_once(|| { let _ = std::fs::create_dir(${quoted}); }); }`,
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

export const languageOf = (file: string): ProbeLanguage | undefined => LANGUAGES.find(({ files }) => files.test(file));
