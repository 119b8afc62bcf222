import path from "node:path/posix";
import type { Node } from "web-tree-sitter";
import type { Collector, DefineOptions } from "../parse/collector.js";
import { CALL, type Chain, moduleChain, UNKNOWN } from "../parse/facts.js";
import type { Language, ModuleFiles, Project, Visitor } from "../parse/language.js";
import { builtInGrammar } from "../parse/wasm.js";
import {
  chainReader,
  each,
  escapePattern,
  field,
  firstChild,
  folderName,
  foldersAbove,
  member,
  named,
  stemOf,
  uses,
  words,
} from "./syntax.js";

const chainOf = chainReader({
  identifier: named,
  attribute: member("object", "attribute"),
  // Outside an argument list, the grammar reads `*f(x)` as a call of `*f`.
  ...each("await parenthesized_expression type list_splat", firstChild),
  ...each("list list_comprehension", () => ["list"]),
  ...each("dictionary dictionary_comprehension", () => ["dict"]),
  // In an annotation, a string names a type.
  string: (node) => (node.parent?.type === "type" ? node.text.slice(1, -1).split(".") : ["str"]),
  call: (node, read) => [...read(field(node, "function")), CALL],
  generic_type: (node, read) =>
    read(node.firstNamedChild?.text === "Optional" ? node.lastNamedChild?.firstNamedChild : node.firstNamedChild),
  binary_operator: (node, read) => (field(node, "right")?.type === "none" ? read(field(node, "left")) : UNKNOWN),
});

function placeOf(node: Node, file: Collector): DefineOptions {
  const { enclosing } = file;
  const name = (field(node, "name") ?? field(node, "left"))?.text ?? "";
  return {
    member: enclosing?.kind === "class",
    public: !/^_(?!_.*__$)/.test(name) && (!enclosing || enclosing.kind === "class"),
    outer: node.parent?.type === "decorated_definition" ? node.parent : node,
  };
}

function bindNames(target: Node | null, file: Collector): void {
  if (target?.type === "identifier") file.bind(target.text);
  else if (target && /pattern|tuple/.test(target.type)) for (const part of target.namedChildren) bindNames(part, file);
}

function bindParameters(node: Node, file: Collector, self?: Chain): void {
  const parameters = field(node, "parameters") ?? undefined;
  for (const [index, parameter] of (parameters?.namedChildren ?? []).entries()) {
    const name = parameter.type === "identifier" ? parameter : parameter.firstNamedChild;
    const isSelf = index === 0 && self && /^(self|cls)$/.test(name?.text ?? "");
    file.skip(name);
    if (name?.type !== "identifier") bindNames(name, file);
    // A default value is worked out before the parameters exist, as in `def f(now=now())`.
    else file.bind(name.text, isSelf ? self : [...chainOf(field(parameter, "type")), CALL], parameters);
  }
}

const visitFunction: Visitor = (node, file) => {
  const owner = file.enclosing;
  const place = placeOf(node, file);
  const isProperty = /^@(\w+\.)?(cached_)?property\b/.test(place.outer?.firstNamedChild?.text ?? "");
  const kind = isProperty ? "field" : place.member ? "method" : "function";
  file.define(node, field(node, "name"), kind, { ...place, type: chainOf(field(node, "return_type")) });
  bindParameters(node, file, place.member && owner ? [owner.index] : undefined);
};

const visitAssignment: Visitor = (node, file) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  const declared = field(node, "type");
  const type = declared ? [...chainOf(declared), CALL] : chainOf(right);
  const { enclosing } = file;

  if (left?.type === "attribute" && enclosing?.name === "__init__" && field(left, "object")?.text === "self") {
    file.define(node, field(left, "attribute"), "field", { member: enclosing.owner, type });
  } else if (left?.type !== "identifier") {
    bindNames(left, file);
  } else if (!enclosing || enclosing.kind === "class") {
    file.define(node, left, enclosing ? "field" : "variable", { ...placeOf(node, file), type });
  } else {
    file.skip(left);
    file.bind(left.text, type, node);
  }
};

const visitImport: Visitor = (node, file) => {
  file.skip(node);
  const source = field(node, "module_name")?.text;
  for (const item of node.childrenForFieldName("name")) {
    const [name, alias] = [(field(item, "name") ?? item).text, field(item, "alias")?.text];
    const [top = name] = name.split(".");
    if (source) file.import(moduleChain(source, name), alias ?? name);
    else file.import(moduleChain(name), alias);
    if (!source && !alias) file.import(moduleChain(top), top);
  }
  if (source && node.lastNamedChild?.type === "wildcard_import") {
    file.importAll(moduleChain(source));
    file.exportAll(moduleChain(source));
  }
};

interface Layout {
  files: Set<string>;
  folders: Set<string>;
  /** The folders that are no package, any of which may be on the import path. */
  roots: string[];
}

function layoutOf(project: Project): Promise<Layout> {
  return project.once("python layout", async () => {
    const files = new Set((await project.files()).filter((file) => file.endsWith(".py")));
    const folders = new Set([...files].flatMap(foldersAbove));
    const roots = [...folders].filter((folder) => folder === "." || !files.has(`${folder}/__init__.py`));
    return { files, folders, roots };
  });
}

async function resolveModule(specifier: string, from: string, project: Project): Promise<ModuleFiles> {
  const { files, folders, roots } = await layoutOf(project);
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const [top = "", ...rest] = specifier.slice(dots).split(".");
  const holding = project.once(`python roots ${top}`, () =>
    roots.filter((root) => folders.has(path.join(root, top)) || files.has(path.join(root, `${top}.py`))),
  );
  if (dots === 0 && holding.length === 0) return "external";
  const above = foldersAbove(from);
  const nearestFirst = [...above.filter((folder) => holding.includes(folder)), ...holding];
  const targets = (dots > 0 ? above.slice(dots - 1, dots) : nearestFirst).map((root) => path.join(root, top, ...rest));
  const file = targets
    .flatMap((target) => [path.join(target, "__init__.py"), `${target}.py`])
    .find((name) => files.has(name));
  if (file) return [file];
  return targets.some((target) => folders.has(target)) ? [] : undefined;
}

export const python: Language = {
  name: "Python",
  version: 1,
  grammars: each(".py .pyi", builtInGrammar("python")),
  scopes: words(
    "function_definition class_definition lambda list_comprehension set_comprehension dictionary_comprehension generator_expression",
  ),
  visit: {
    function_definition: visitFunction,
    class_definition: (node, file) => {
      const bases = (field(node, "superclasses")?.namedChildren ?? [])
        .filter((base) => base.type !== "keyword_argument")
        .map((base) => chainOf(base.type === "subscript" ? field(base, "value") : base));
      file.define(node, field(node, "name"), "class", { ...placeOf(node, file), bases });
      file.bind("super", bases.length === 1 ? bases[0] : UNKNOWN);
    },
    lambda: bindParameters,
    assignment: visitAssignment,
    ...each<Visitor>("for_statement for_in_clause", (node, file) => bindNames(field(node, "left"), file)),
    as_pattern_target: (node, file) => bindNames(node.firstNamedChild, file),
    ...each("import_statement import_from_statement", visitImport),
    identifier: uses(chainOf),
    attribute: uses(chainOf, "attribute"),
    keyword_argument: (node, file) => file.skip(field(node, "name")),
    call: (node, file) => {
      const callee = field(node, "function");
      if (callee && callee.text !== "super") file.call(chainOf(callee), callee);
    },
    decorator: (node, file) => {
      const callee = node.firstNamedChild;
      if (callee && callee.type !== "call") file.call(chainOf(callee), callee);
    },
  },
  exportsTopLevel: true,
  builtIns: new Set(words("bytes dict int list set str tuple")),
  forwarding: /import\s+\*/,
  resolveModule,
  submodule: (specifier, name) => (specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
  importPattern: async (file) =>
    stemOf(file) === "__init__"
      ? `\\b${escapePattern(folderName(file))}\\b|from \\.+ import`
      : `\\b${escapePattern(stemOf(file))}\\b`,
};
