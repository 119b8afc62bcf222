import path from "node:path/posix";
import type { Node } from "web-tree-sitter";
import { CALL, type Chain, moduleChain, UNKNOWN } from "../parse/facts.js";
import type { Language, ModuleFiles, Project, Visitor } from "../parse/language.js";
import { builtInGrammar } from "../parse/wasm.js";
import {
  chainReader,
  childOfType,
  each,
  escapePattern,
  field,
  filesByFolder,
  firstChild,
  inField,
  member,
  named,
  stemOf,
  uses,
  words,
} from "./syntax.js";

const TYPES = "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration";

const chainOf = chainReader({
  ...each("identifier type_identifier this super", named),
  ...each("generic_type parenthesized_expression", firstChild),
  ...each("object_creation_expression cast_expression", inField("type", CALL)),
  string_literal: () => ["String"],
  field_access: member("object", "field"),
  scoped_type_identifier: (node, read) => [...read(node.firstNamedChild), node.lastNamedChild?.text ?? "?"],
  method_invocation: (node, read) => [
    ...(field(node, "object") ? read(field(node, "object")) : ["this"]),
    field(node, "name")?.text ?? "?",
    CALL,
  ],
});

const isPublic = (node: Node | null): boolean => childOfType(childOfType(node, "modifiers"), "private") === null;

const visitType: Visitor = (node, file) => {
  const listed =
    (field(node, "interfaces") ?? childOfType(node, "extends_interfaces"))?.firstNamedChild?.namedChildren ?? [];
  const parent = field(node, "superclass")?.firstNamedChild;
  const bases = [...(parent ? [parent] : []), ...listed].map(chainOf);
  const kind = node.type === "interface_declaration" ? "interface" : "class";
  const member = file.enclosing !== undefined;
  file.bind(
    "this",
    file.define(node, field(node, "name"), kind, { member, bound: true, public: isPublic(node), bases }),
  );
  file.bind("super", chainOf(parent));
};

const visitVariable: Visitor = (node, file) => {
  const declaration = node.type === "variable_declarator" ? node.parent : node;
  const [name, declared] = [field(node, "name"), field(declaration, "type")];
  const isInferred = declared?.text === "var";
  const type: Chain = isInferred
    ? node === declaration
      ? UNKNOWN
      : chainOf(field(node, "value"))
    : [...chainOf(declared), CALL];
  if (declaration && /^(field|constant)_declaration$/.test(declaration.type)) {
    file.define(node, name, "field", {
      member: true,
      bound: true,
      public: isPublic(declaration),
      outer: declaration,
      type,
    });
  } else if (name) {
    file.bind(name.text, type);
  }
};

const visitImport: Visitor = (node, file) => {
  file.skip(node);
  const parts = node.firstNamedChild?.text.split(".") ?? [];
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const names = firstType < 0 ? [] : parts.splice(firstType);
  const chain = moduleChain(parts.join("."), ...names);
  if (childOfType(node, "asterisk")) file.importAll(chain);
  else file.import(chain, names.at(-1));
};

/** A package may be spread over several source roots, such as `src/main/java` and `src/test/java`. */
async function resolveModule(specifier: string, from: string, project: Project): Promise<ModuleFiles> {
  const folders = await filesByFolder(project, ".java");
  if (specifier === ".") return folders.get(path.dirname(from));
  return project.once(`java package ${specifier}`, () => {
    const ending = `/${specifier.replaceAll(".", "/")}`;
    const files = [...folders].flatMap(([folder, inside]) => (`/${folder}`.endsWith(ending) ? inside : []));
    return files.length > 0
      ? files
      : /^(javax?|jakarta|android|org\.junit)\./.test(`${specifier}.`)
        ? "external"
        : undefined;
  });
}

export const java: Language = {
  name: "Java",
  version: 1,
  grammars: { ".java": builtInGrammar("java") },
  scopes: words(`${TYPES} method_declaration constructor_declaration block lambda_expression for_statement
    enhanced_for_statement catch_clause try_with_resources_statement class_body`),
  visit: {
    program: (node, file) => {
      const declared = childOfType(node, "package_declaration")?.lastNamedChild?.text;
      for (const specifier of declared ? [".", declared] : ["."]) file.importAll(moduleChain(specifier));
    },
    import_declaration: visitImport,
    ...each(TYPES, visitType),
    ...each<Visitor>("method_declaration constructor_declaration", (node, file) => {
      file.define(node, field(node, "name"), "method", {
        member: true,
        public: isPublic(node),
        type: chainOf(field(node, "type")),
      });
    }),
    ...each(
      "variable_declarator formal_parameter catch_formal_parameter enhanced_for_statement resource",
      visitVariable,
    ),
    lambda_expression: (node, file) => {
      const parameters = field(node, "parameters");
      if (parameters?.type === "formal_parameters") return;
      for (const name of parameters?.descendantsOfType("identifier") ?? []) file.bind(name.text);
    },
    method_invocation: (node, file) => {
      const name = field(node, "name");
      if (name)
        file.call(
          !field(node, "object") && file.isImported(name.text) ? [name.text] : chainOf(node).slice(0, -1),
          name,
        );
    },
    object_creation_expression: (node, file) => {
      const type = field(node, "type");
      if (type) file.call(chainOf(type), type);
    },
    class_body: (node, file) => {
      const { parent } = node;
      const isConstant = parent?.type === "enum_constant";
      if (!isConstant && parent?.type !== "object_creation_expression") return;
      const base = isConstant ? ["this"] : chainOf(field(parent, "type"));
      const name = isConstant ? (field(parent, "name")?.text ?? "") : `<${base.at(-1)}>`;
      file.define(node, name, "class", { bound: false, bases: [base] });
    },
    explicit_constructor_invocation: (node, file) => {
      const callee = field(node, "constructor");
      if (callee) file.call(chainOf(callee), callee);
    },
    method_reference: (node, file) => {
      const [type, name] = [chainOf(node.firstNamedChild), node.lastChild?.text ?? "new"];
      file.call(name === "new" ? type : [...type, name], node);
    },
    ...each("identifier type_identifier", uses(chainOf)),
    field_access: uses(chainOf, "field"),
    package_declaration: (node, file) => file.skip(node),
  },
  exportsTopLevel: true,
  builtIns: new Set(words("Integer Long Math String StringBuilder System Thread")),
  resolveModule,
  importPattern: async (file) => `\\b${escapePattern(stemOf(file))}\\b`,
};
