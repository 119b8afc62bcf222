import path from "node:path/posix";
import { parse } from "smol-toml";
import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../common/types.js";
import type { Collector, DefineOptions } from "../parse/collector.js";
import { CALL, type Chain, moduleChain, UNKNOWN } from "../parse/facts.js";
import type { Language, ModuleFiles, Project, Visitor } from "../parse/language.js";
import { builtInGrammar } from "../parse/wasm.js";
import {
  chainReader,
  childOfType,
  each,
  escapePattern,
  field,
  firstChild,
  folderName,
  foldersAbove,
  inField,
  member,
  named,
  type Package,
  packagesOf,
  stemOf,
  uses,
  words,
} from "./syntax.js";

/** Wrappers whose methods are, after `?` or a dereference, those of their first argument. */
const TRANSPARENT = /(^|::)(Arc|Box|Rc|Result)$/;
const OWNS_ITS_FOLDER = /^(mod|lib|main)$/;
/** The module whose children are the crates. */
const CRATES = "";

const chainOf = chainReader({
  ...each("identifier type_identifier primitive_type self super crate", named),
  ...each("try_expression await_expression parenthesized_expression", firstChild),
  ...each("scoped_identifier scoped_type_identifier", member("path", "name")),
  ...each("dynamic_type abstract_type", inField("trait")),
  ...each("reference_type generic_type_with_turbofish", inField("type")),
  reference_expression: inField("value"),
  generic_function: inField("function"),
  field_expression: member("value", "field"),
  call_expression: inField("function", CALL),
  struct_expression: inField("name", CALL),
  generic_type: (node, read) => {
    const name = field(node, "type");
    return read(TRANSPARENT.test(name?.text ?? "") ? field(node, "type_arguments")?.firstNamedChild : name);
  },
});

function defineItem(node: Node, file: Collector, kind: SymbolKind, options: DefineOptions = {}): Chain {
  const owner = file.enclosing;
  const inType = owner?.kind === "impl" || owner?.kind === "interface" || kind === "field";
  return file.define(node, field(node, "name"), inType && kind === "function" ? "method" : kind, {
    member: inType || owner?.kind === "module",
    bound: !inType,
    public:
      childOfType(node, "visibility_modifier") !== null ||
      owner?.kind === "interface" ||
      Boolean(inType && owner?.public && owner.kind === "impl"),
    ...options,
  });
}

function bindSelf(file: Collector, type: Chain): void {
  file.bind("Self", type);
  file.bind("self", [...type, CALL]);
}

function bindPattern(pattern: Node | null, value: Chain, file: Collector, after?: Node): void {
  for (const name of pattern?.descendantsOfType(["identifier", "shorthand_field_identifier"]) ?? []) {
    if (!/^[a-z_]/.test(name.text) || name.parent?.type === "scoped_identifier") continue;
    file.skip(name);
    file.bind(name.text, name.id === pattern?.id ? value : UNKNOWN, after);
  }
}

const visitBinding: Visitor = (node, file) => {
  const declared = field(node, "type");
  const value = declared
    ? [...chainOf(declared), CALL]
    : node.type === "let_declaration"
      ? chainOf(field(node, "value"))
      : UNKNOWN;
  bindPattern(field(node, "pattern"), value, file, field(node, "value") ?? undefined);
};

function importTree(tree: Node | null, prefix: Chain, file: Collector): void {
  if (!tree) return;
  const under = (part: Node | null): Chain =>
    !part || (part.type === "self" && prefix.length > 0) ? prefix : [...prefix, ...chainOf(part)];
  if (tree.type === "use_list") {
    for (const item of tree.namedChildren) importTree(item, prefix, file);
  } else if (tree.type === "scoped_use_list") {
    importTree(field(tree, "list"), under(field(tree, "path")), file);
  } else if (tree.type === "use_wildcard") {
    file.importAll(under(tree.firstNamedChild));
    file.exportAll(under(tree.firstNamedChild));
  } else {
    const chain = under(tree.type === "use_as_clause" ? field(tree, "path") : tree);
    file.import(chain, field(tree, "alias")?.text ?? String(chain.at(-1)));
  }
}

/** A macro's arguments are bare tokens, so calls in them are found by their shape: `a::b(`, `a.b(` or `b!(`. */
const visitTokens: Visitor = (node, file) => {
  let chain: Chain = [];
  let last: Node | undefined;
  let typeDepth = 0;
  for (const token of node.children) {
    // The type arguments of `a::<T>(` are passed over.
    if (typeDepth > 0 || (token.type === "<" && last?.type === "::")) {
      if (/^[<>]+$/.test(token.type)) typeDepth += token.type.length * (token.type.startsWith("<") ? 1 : -1);
      continue;
    }
    const joined = last?.type === "." || last?.type === "::";
    if (/^(identifier|self|super|crate)$/.test(token.type)) {
      chain = joined
        ? [...(chain.length > 0 ? chain.slice(-8) : UNKNOWN), token.text]
        : last?.type === "fn"
          ? []
          : [token.text];
    } else if (
      token.type === "token_tree" &&
      last &&
      chain.length > 0 &&
      (last.type === "!" || token.firstChild?.type === "(")
    ) {
      file.call(chain, last);
      chain = [...chain, CALL];
    } else if (!/^(\.|::|!)$/.test(token.type)) {
      chain = [];
    }
    last = token;
  }
};

const crateName = (name: string): string => name.replaceAll("-", "_");

function parseManifest(text: string): { package?: { name?: unknown } } {
  try {
    return parse(text);
  } catch {
    // Calls into a crate whose manifest is broken are matched by name.
    return {};
  }
}

const crates = (project: Project): Promise<Package[]> =>
  packagesOf(project, "Cargo.toml", (text) => crateName(String(parseManifest(text).package?.name ?? "")));

/** The names in every table of dependencies, be it for tests, a platform or the workspace. */
function dependenciesIn(table: unknown): string[] {
  return Object.entries(typeof table === "object" ? (table ?? {}) : {}).flatMap(([key, value]) =>
    key.endsWith("dependencies") ? Object.keys(Object(value)).map(crateName) : dependenciesIn(value),
  );
}

/** Cargo builds each file in these folders as a crate. */
async function isOwnCrate(file: string, project: Project): Promise<boolean> {
  return (await crates(project)).some(({ folder }) =>
    words("tests examples benches src/bin").some((name) => path.join(folder, name) === path.dirname(file)),
  );
}

async function resolveModule(specifier: string, from: string, project: Project): Promise<ModuleFiles> {
  const existing = (...files: string[]): ModuleFiles => {
    const found = files.map((file) => path.normalize(file)).filter((file) => project.isFile(file));
    return found.length > 0 ? found : undefined;
  };
  const roots = (folder: string): string[] => [`${folder}/lib.rs`, `${folder}/main.rs`];
  const folder = path.dirname(from);
  if (specifier === CRATES) return [];
  if (specifier === "self" || (specifier === "crate" && (await isOwnCrate(from, project)))) return [from];
  if (specifier === "crate")
    return foldersAbove(from)
      .map((above) => existing(...roots(above)))
      .find(Boolean);
  if (specifier === "super") {
    const parent = stemOf(from) === "mod" ? path.dirname(folder) : folder;
    return existing(`${parent}.rs`, `${parent}/mod.rs`, ...roots(parent));
  }
  if (specifier.startsWith("./")) {
    const inFolder = (base: string): ModuleFiles => existing(`${base}/${specifier}.rs`, `${base}/${specifier}/mod.rs`);
    return inFolder(`${folder}/${stemOf(from)}`) ?? inFolder(folder);
  }
  const all = await crates(project);
  const own = all.find(({ name }) => name === specifier);
  if (own) return existing(`${own.folder}/src/lib.rs`);
  const libraries = project.once("rust libraries", () =>
    all.flatMap(({ manifest }) => dependenciesIn(parseManifest(manifest))),
  );
  return /^(std|core|alloc)$/.test(specifier) || libraries.includes(specifier) ? "external" : undefined;
}

export const rust: Language = {
  name: "Rust",
  version: 1,
  grammars: { ".rs": builtInGrammar("rust") },
  scopes: words(
    "function_item function_signature_item impl_item trait_item declaration_list block closure_expression match_arm for_expression if_expression while_expression",
  ),
  visit: {
    source_file: (_, file) => {
      for (const name of ["crate", "super", "self"]) file.bind(name, moduleChain(name));
      file.importAll(moduleChain(CRATES));
    },
    use_declaration: (node, file) => {
      file.skip(node);
      importTree(field(node, "argument"), [], file);
    },
    mod_item: (node, file) => {
      const name = field(node, "name")?.text ?? "";
      if (field(node, "body")) defineItem(node, file, "module");
      else file.import(moduleChain(`./${name}`), name);
    },
    declaration_list: (_, file) => {
      const module = file.enclosing;
      if (module?.kind !== "module") return;
      file.bind("self", [module.index]);
      file.bind("super", module.parent === undefined ? moduleChain("self") : [module.parent]);
    },
    impl_item: (node, file) => {
      const [type, trait] = [chainOf(field(node, "type")), field(node, "trait")];
      file.define(node, String(type.at(-1)), "impl", {
        bound: false,
        public: trait !== null,
        bases: trait ? [chainOf(trait)] : [],
      });
      bindSelf(file, type);
    },
    trait_item: (node, file) =>
      bindSelf(file, defineItem(node, file, "interface", { bases: field(node, "bounds")?.namedChildren.map(chainOf) })),
    ...each<Visitor>("function_item function_signature_item macro_definition", (node, file) => {
      defineItem(node, file, "function", { type: chainOf(field(node, "return_type")) });
    }),
    ...each<Visitor>("struct_item enum_item union_item", (node, file) => void defineItem(node, file, "class")),
    ...each<Visitor>(
      "const_item static_item",
      (node, file) => void defineItem(node, file, "variable", { type: chainOf(field(node, "type")) }),
    ),
    ...each<Visitor>(
      "field_declaration enum_variant",
      (node, file) => void defineItem(node, file, "field", { type: chainOf(field(node, "type")) }),
    ),
    type_item: (node, file) => void defineItem(node, file, "type", { bases: [chainOf(field(node, "type"))] }),
    ...each("let_declaration let_condition parameter for_expression", visitBinding),
    closure_parameters: (node, file) => {
      for (const parameter of node.namedChildren)
        if (parameter.type !== "parameter") bindPattern(parameter, UNKNOWN, file);
    },
    match_pattern: (node, file) => bindPattern(node.firstNamedChild, UNKNOWN, file),
    ...each("identifier type_identifier field_expression", uses(chainOf)),
    ...each("scoped_identifier scoped_type_identifier", uses(chainOf, "name")),
    ...each<Visitor>("call_expression macro_invocation", (node, file) => {
      const callee = field(node, "function") ?? field(node, "macro");
      if (callee) file.call(chainOf(callee), callee);
    }),
    token_tree: visitTokens,
  },
  exportsTopLevel: true,
  detachedMethods: true,
  builtIns: new Set(words("Option String Vec str")),
  manifests: ["Cargo.toml"],
  forwarding: /::\*/,
  resolveModule,
  submodule: (specifier, name) => (specifier === CRATES ? name : undefined),
  async importPattern(file, project): Promise<string> {
    const crate = (await crates(project)).find(({ folder }) => path.join(folder, "src/lib.rs") === file);
    const name = crate?.name || (OWNS_ITS_FOLDER.test(stemOf(file)) ? folderName(file) : stemOf(file));
    return `\\b${escapePattern(name)}\\b`;
  },
};
