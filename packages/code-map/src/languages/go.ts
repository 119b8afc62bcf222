import path from "node:path/posix";
import type { Node } from "web-tree-sitter";
import { CALL, moduleChain, UNKNOWN } from "../parse/facts.js";
import type { Language, ModuleFiles, Project, Visitor } from "../parse/language.js";
import { builtInGrammar } from "../parse/wasm.js";
import {
  chainReader,
  each,
  escapePattern,
  field,
  filesByFolder,
  firstChild,
  foldersAbove,
  inField,
  member,
  named,
  type Package,
  packagesOf,
  uses,
  words,
} from "./syntax.js";

const OWN_PACKAGE = ".";

const chainOf = chainReader({
  ...each("identifier type_identifier package_identifier", named),
  ...each("pointer_type parenthesized_expression parameter_list", firstChild),
  ...each(
    "generic_type parameter_declaration type_assertion_expression type_instantiation_expression",
    inField("type"),
  ),
  unary_expression: (node, read) => (node.text.startsWith("<-") ? UNKNOWN : read(field(node, "operand"))),
  composite_literal: inField("type", CALL),
  selector_expression: member("operand", "field"),
  qualified_type: member("package", "name"),
  call_expression: inField("function", CALL),
});

const isExported = (name: Node | null): boolean => /^\p{Lu}/u.test(name?.text ?? "");

/** A lone `type X` or `var x` includes its keyword and comment; one of a group does not. */
const outerOf = (spec: Node): Node => (spec.parent?.startPosition.row === spec.startPosition.row ? spec.parent : spec);

const visitFunction: Visitor = (node, file) => {
  const [name, receiver] = [field(node, "name"), field(node, "receiver")];
  const member = receiver ? String(chainOf(receiver).at(-1)) : node.type === "method_elem";
  file.define(node, name, member ? "method" : "function", {
    member,
    public: isExported(name),
    type: chainOf(field(node, "result")),
  });
};

const visitType: Visitor = (node, file) => {
  const [name, type] = [field(node, "name"), field(node, "type")];
  const kind = type?.type === "interface_type" ? "interface" : type?.type === "struct_type" ? "class" : "type";
  const parts = (kind === "class" ? type?.firstNamedChild : type)?.namedChildren ?? [];
  const embedded = parts.filter((part) => part.type !== "comment" && !field(part, "name"));
  const bases =
    kind === "type" ? [chainOf(type)] : embedded.map((part) => chainOf(field(part, "type") ?? part.firstNamedChild));
  file.define(node, name, kind, { public: isExported(name), outer: outerOf(node), bases });
};

const visitVariable: Visitor = (node, file) => {
  const names = field(node, "left")?.namedChildren ?? node.childrenForFieldName("name").filter((name) => name.isNamed);
  const values = (field(node, "right") ?? field(node, "value"))?.namedChildren ?? [];
  const declared = field(node, "type");
  for (const [index, name] of names.entries()) {
    file.skip(name);
    const type = declared
      ? [...chainOf(declared), CALL]
      : node.type === "range_clause"
        ? UNKNOWN
        : chainOf(values[index]);
    if (file.atTopLevel)
      file.define(index === names.length - 1 ? node : name, name, "variable", {
        public: isExported(name),
        outer: outerOf(node),
        type,
      });
    else file.bind(name.text, type, node);
  }
};

const visitImport: Visitor = (node, file) => {
  const specifier = field(node, "path")?.text.slice(1, -1) ?? "";
  const name = field(node, "name")?.text ?? path.basename(specifier.replace(/[/.]v\d+$/, "")).replace(/^go-/, "");
  if (name === ".") file.importAll(moduleChain(specifier));
  else file.import(moduleChain(specifier), name);
};

const modules = (project: Project): Promise<Package[]> =>
  packagesOf(project, "go.mod", (text) => /^module\s+"?([^\s"]+)/m.exec(text)?.[1]);

async function resolveModule(specifier: string, from: string, project: Project): Promise<ModuleFiles> {
  const folders = await filesByFolder(project, ".go");
  if (specifier === OWN_PACKAGE) return folders.get(path.dirname(from));
  const all = await modules(project);
  const owners = all.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
  if (owners.length === 0) return all.length > 0 ? "external" : undefined;
  return owners
    .flatMap(({ name, folder }) => folders.get(path.join(folder, `.${specifier.slice(name.length)}`)) ?? [])
    .filter((file) => !file.endsWith("_test.go"));
}

export const go: Language = {
  name: "Go",
  version: 1,
  grammars: { ".go": builtInGrammar("go") },
  scopes: words(`function_declaration method_declaration method_elem func_literal function_type block if_statement
    for_statement expression_switch_statement type_switch_statement expression_case type_case communication_case`),
  visit: {
    package_clause: (_, file) => file.importAll(moduleChain(OWN_PACKAGE)),
    import_spec: visitImport,
    ...each("function_declaration method_declaration method_elem", visitFunction),
    ...each("type_spec type_alias", visitType),
    ...each(
      "var_spec const_spec short_var_declaration range_clause parameter_declaration variadic_parameter_declaration",
      visitVariable,
    ),
    type_switch_statement: (node, file) => {
      const alias = field(node, "alias");
      file.skip(alias);
      if (alias) file.bind(alias.text, UNKNOWN, field(node, "value") ?? node);
    },
    ...each("identifier type_identifier selector_expression", uses(chainOf)),
    qualified_type: uses(chainOf, "name"),
    field_declaration: (node, file) => {
      const name = field(node, "name");
      if (file.enclosing?.kind !== "class") return;
      file.define(node, name, "field", { member: true, public: isExported(name), type: chainOf(field(node, "type")) });
    },
    // Without types, a generic call such as `Map[K](x)` looks like a conversion or an index.
    type_conversion_expression: (node, file) => {
      const callee = field(node, "type");
      if (callee?.type === "generic_type") file.call(chainOf(callee), callee);
    },
    call_expression: (node, file) => {
      const callee = field(node, "function");
      if (callee) file.call(chainOf(callee.type === "index_expression" ? field(callee, "operand") : callee), callee);
    },
  },
  exportsTopLevel: true,
  detachedMethods: true,
  folderIsModule: true,
  builtIns: new Set(["error"]),
  manifests: ["go.mod"],
  resolveModule,
  async importPattern(file, project): Promise<string> {
    const all = await modules(project);
    const owner = foldersAbove(file).flatMap((folder) => all.filter((module) => module.folder === folder))[0];
    const importPath = path.join(owner?.name ?? "", path.relative(`/${owner?.folder ?? ""}`, `/${path.dirname(file)}`));
    const packageName = /^package\s+(\w+)/m.exec(project.text(file) ?? "")?.[1] ?? "";
    return `${escapePattern(importPath)}"|^package ${packageName}(_test)?\\b`;
  },
};
