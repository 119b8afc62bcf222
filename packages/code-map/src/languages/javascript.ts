import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../common/types.js";
import type { Collector, DefineOptions } from "../parse/collector.js";
import { CALL, type Chain, moduleChain, specifierOf, UNKNOWN } from "../parse/facts.js";
import type { Language, Visitor } from "../parse/language.js";
import { builtInGrammar } from "../parse/wasm.js";
import { chainOf, loadedModule, unquote } from "./javascript-chains.js";
import { importPattern, resolveModule } from "./javascript-modules.js";
import { childOfType, each, field, uses, words } from "./syntax.js";

const FUNCTION_VALUE = /^(arrow_function|function_expression|generator_function)$/;
const WRAPPER = /^(parenthesized_expression|as_expression|satisfies_expression)$/;
const TEST_CALLS = /^(describe|it|test|suite|context)$/;

function unwrap(node: Node | null): Node | null {
  let inner = node;
  while (inner && WRAPPER.test(inner.type)) inner = inner.firstNamedChild;
  return inner;
}

const isFunctionValue = (node: Node | null): boolean => FUNCTION_VALUE.test(unwrap(node)?.type ?? "");
const returnType = (node: Node | null): Chain => chainOf(field(unwrap(node), "return_type"));
const nameText = (node: Node): string => (node.type === "string" ? unquote(node) : node.text);
const keyOf = (node: Node | null): Node | string | null => (node?.type === "string" ? unquote(node) : node);

/** Defines a declaration, with the `export` in front of it. */
function declare(node: Node, file: Collector, kind: SymbolKind, options: DefineOptions, statement = node): Chain {
  const wrapper = statement.parent;
  const exported = wrapper?.type === "export_statement";
  const isDefault = exported && childOfType(wrapper, "default") !== null;
  const name = keyOf(field(node, "name")) ?? (isDefault ? "default" : null);
  const member = file.enclosing?.kind === "module" && exported;
  const symbol = file.define(node, name, kind, {
    outer: exported ? wrapper : statement,
    public: exported,
    member,
    bound: true,
    ...options,
  });
  if (exported && name && !member)
    file.export(isDefault ? "default" : typeof name === "string" ? name : name.text, symbol);
  return symbol;
}

/** Binds every name in a parameter or the left side of a declaration. */
function bindPattern(pattern: Node | null, value: Chain, file: Collector): void {
  if (!pattern) return;
  const { type } = pattern;
  if (type === "identifier" || type === "shorthand_property_identifier_pattern") {
    file.skip(pattern);
    const chain = type === "identifier" ? value : [...value, pattern.text];
    if (specifierOf(chain) !== undefined && !chain.includes(CALL)) file.import(chain, pattern.text);
    else file.bind(pattern.text, chain);
  } else if (type === "pair_pattern") {
    bindPattern(field(pattern, "value"), [...value, field(pattern, "key")?.text ?? "?"], file);
  } else if (type.endsWith("assignment_pattern")) {
    bindPattern(field(pattern, "left"), value, file);
  } else if (type.endsWith("_pattern")) {
    for (const part of pattern.namedChildren) bindPattern(part, type === "object_pattern" ? value : UNKNOWN, file);
  }
}

/** As in `const save = debounce(() => ...)`. */
function wrapsFunction(value: Node | null): boolean {
  if (value?.type !== "call_expression" || field(value, "function")?.type !== "identifier") return false;
  return isFunctionValue(field(value, "arguments")?.firstNamedChild ?? null);
}

const visitVariable: Visitor = (node, file) => {
  const [name, value, annotation] = [field(node, "name"), field(node, "value"), field(node, "type")];
  const type = annotation && !specifierOf(chainOf(value)) ? [...chainOf(annotation), CALL] : chainOf(value);
  const isPlain = name?.type === "identifier" && (specifierOf(type) === undefined || type.includes(CALL));
  const isOuter = file.atTopLevel || file.enclosing?.kind === "module";
  if (isPlain && isFunctionValue(value)) {
    declare(node, file, "function", { type: returnType(value) }, node.parent ?? node);
  } else if (isPlain && (isOuter || wrapsFunction(value))) {
    declare(node, file, "variable", { type }, node.parent ?? node);
  } else {
    bindPattern(name, type, file);
  }
};

const visitClass: Visitor = (node, file) => {
  const clauses = childOfType(node, "class_heritage")?.namedChildren ?? [];
  const bases = clauses.flatMap((clause) => (clause.type.endsWith("_clause") ? clause.namedChildren : [clause]));
  const chains = bases.filter((base) => base.type !== "type_arguments").map(chainOf);

  const symbol = declare(node, file, "class", { bases: chains });
  const variable = node.parent?.type === "variable_declarator" ? file.enclosing : undefined;
  file.bind("this", symbol === UNKNOWN && variable ? [variable.index] : symbol);
  file.bind("super", chains[0]);
};

const visitMember: Visitor = (node, file) => {
  const name = field(node, "name") ?? field(node, "property");
  const [value, annotation] = [field(node, "value"), field(node, "type")];
  const isMethod = node.type.includes("method") || isFunctionValue(value);
  const place = node.parent?.type;
  // Members of the anonymous types in signatures would only be noise.
  if (place === "object_type" && node.parent?.parent?.type !== "type_alias_declaration") return;
  if (place === "object") file.bind("this");
  const hidden = name?.text.startsWith("#") || childOfType(node, "accessibility_modifier")?.text === "private";
  const isGetter = isMethod && childOfType(node, "get") !== null;
  file.define(node, keyOf(name), isMethod && !isGetter ? "method" : "field", {
    member: true,
    public: !hidden,
    type: isMethod ? returnType(value ?? node) : chainOf(annotation ?? value),
  });
};

const visitParameter: Visitor = (node, file) => {
  const [pattern, type] = [field(node, "pattern"), chainOf(field(node, "type") ?? field(node, "value"))];
  if (pattern?.type === "this") file.bind("this", type);
  // A default value is only one of the things that a parameter may be.
  else bindPattern(pattern, field(node, "type") ? [...type, CALL] : UNKNOWN, file);
  const method = node.firstChild?.id === pattern?.id ? undefined : file.enclosing;
  if (method?.name === "constructor") {
    file.define(node, pattern, "field", { member: method.qualified.replace(/\.constructor$/, ""), type });
  }
};

const visitCall: Visitor = (node, file) => {
  const callee = field(node, "function");
  if (!callee) return;
  const loaded = loadedModule(node);
  if (loaded) return file.import(loaded);
  const chain = chainOf(callee);
  const isIndirect = chain.length > 1 && (chain.at(-1) === "call" || chain.at(-1) === "apply");
  file.call(chain, callee.type === "await_expression" ? (callee.firstNamedChild ?? callee) : callee);
  if (isIndirect) file.call(chain.slice(0, -1), field(callee, "object") ?? callee);

  if (!TEST_CALLS.test(String(chain[0]))) return;
  const [title, ...rest] = field(node, "arguments")?.namedChildren ?? [];
  if (title?.type.endsWith("string") && rest.some(isFunctionValue)) {
    file.define(node, unquote(title).replaceAll(/\s+/g, " "), "test", { bound: false });
  }
};

const visitImport: Visitor = (node, file) => {
  file.skip(node);
  const required = childOfType(node, "import_require_clause");
  const source = field(required ?? node, "source");
  if (!source) return;
  const module = moduleChain(unquote(source));
  file.import(module, required?.firstNamedChild?.text);
  for (const part of childOfType(node, "import_clause")?.namedChildren ?? []) {
    if (part.type === "identifier") file.import([...module, "default"], part.text);
    else if (part.type === "namespace_import") file.import(module, part.firstNamedChild?.text);
    else for (const [name, alias] of specifiers(part)) file.import([...module, name], alias);
  }
};

function specifiers(list: Node | null): [name: string, alias: string][] {
  return (list?.namedChildren ?? []).flatMap((specifier): [string, string][] => {
    const name = field(specifier, "name");
    return name ? [[nameText(name), nameText(field(specifier, "alias") ?? name)]] : [];
  });
}

const visitExport: Visitor = (node, file) => {
  if (field(node, "declaration")) return;
  const source = field(node, "source");
  const module = source ? moduleChain(unquote(source)) : [];
  const [clause, namespace] = [childOfType(node, "export_clause"), childOfType(node, "namespace_export")];
  if (source) file.import(module);
  file.skip(clause);
  if (clause) for (const [name, alias] of specifiers(clause)) file.export(alias, [...module, name]);
  else if (namespace) file.export(namespace.firstNamedChild?.text ?? "", module);
  else if (source) file.exportAll(module);
  else exportValue("default", field(node, "value") ?? node.lastNamedChild, node, file);
};

function exportValue(name: string, value: Node | null, statement: Node, file: Collector): void {
  if (isFunctionValue(value)) {
    const title = name === "default" ? (field(value, "name") ?? name) : name;
    file.export(name, file.define(statement, title, "function", { bound: false, type: returnType(value) }));
  } else if (value?.type === "object") {
    file.export(name, file.define(statement, name, "variable", { bound: false }));
    if (name !== "default") return;
    for (const entry of value.namedChildren) {
      file.export((field(entry, "key") ?? entry).text.split("(", 1)[0] ?? "", chainOf(field(entry, "value") ?? entry));
    }
  } else if (value?.type === "call_expression" && !loadedModule(value)) {
    // `export default memo(Button)` is still called as Button.
    file.export(name, chainOf(field(value, "arguments")?.firstNamedChild));
  } else {
    file.export(name, value?.type === "class" ? [field(value, "name")?.text ?? name] : chainOf(value));
  }
}

/** CommonJS exports, and functions assigned to a prototype or an object. */
const visitAssignment: Visitor = (node, file) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (left?.type !== "member_expression") return;
  const chain = chainOf(left).filter((name) => name !== "prototype");
  const exported = /^(?:module\.exports|exports(?=\.))(?:\.([^.]+))?$/.exec(chain.join("."));
  if (exported) {
    const forwarded = !exported[1] && right?.type === "call_expression" && loadedModule(right);
    if (forwarded) file.exportAll(forwarded);
    exportValue(exported[1] ?? "default", right, node, file);
  } else if (isFunctionValue(right) && (file.atTopLevel || chain[0] === "this" || left.text.includes(".prototype."))) {
    const owner = chain[0] === "this" ? (file.enclosing?.owner ?? file.enclosing?.name) : chain.at(-2);
    file.define(node, field(left, "property"), "method", {
      member: String(owner ?? ""),
      public: true,
      outer: node.parent ?? node,
    });
  }
};

const visitElement: Visitor = (node, file) => {
  const name = field(node, "name");
  if (name && !/^[a-z][^.]*$/.test(name.text)) file.call(chainOf(name), name);
  else file.skip(name);
};

export const javascript: Language = {
  name: "TypeScript and JavaScript",
  version: 1,
  grammars: {
    ...each(".ts .mts .cts", builtInGrammar("typescript")),
    ".tsx": builtInGrammar("tsx"),
    ...each(".js .jsx .mjs .cjs", builtInGrammar("javascript")),
  },
  scopes: words(`statement_block for_statement for_in_statement catch_clause arrow_function function_expression
    generator_function function_declaration generator_function_declaration function_signature method_definition
    method_signature abstract_method_signature function_type constructor_type call_signature construct_signature
    class class_declaration abstract_class_declaration`),
  visit: {
    ...each<Visitor>("function_declaration generator_function_declaration function_signature", (node, file) => {
      declare(node, file, "function", { type: returnType(node) });
      file.bind("this");
    }),
    ...each<Visitor>("function_expression generator_function", (_, file) => file.bind("this")),
    ...each("class class_declaration abstract_class_declaration", visitClass),
    ...each("method_definition method_signature abstract_method_signature", visitMember),
    ...each("public_field_definition field_definition property_signature", visitMember),
    ...each("required_parameter optional_parameter", visitParameter),
    ...each("jsx_opening_element jsx_self_closing_element", visitElement),
    ...each("identifier type_identifier shorthand_property_identifier member_expression", uses(chainOf)),
    nested_type_identifier: uses(chainOf, "name"),
    jsx_closing_element: (node, file) => file.skip(node),
    ...each<Visitor>("internal_module module", (node, file) => void declare(node, file, "module", {})),
    enum_declaration: (node, file) => void declare(node, file, "type", {}),
    type_alias_declaration: (node, file) =>
      void declare(node, file, "type", { bases: [chainOf(field(node, "value"))] }),
    interface_declaration: (node, file) => {
      declare(node, file, "interface", { bases: childOfType(node, "extends_type_clause")?.namedChildren.map(chainOf) });
    },
    variable_declarator: visitVariable,
    assignment_expression: visitAssignment,
    call_expression: visitCall,
    import_statement: visitImport,
    export_statement: visitExport,
    formal_parameters: (node, file) => {
      for (const parameter of node.namedChildren) bindPattern(parameter, UNKNOWN, file);
    },
    arrow_function: (node, file) => bindPattern(field(node, "parameter"), UNKNOWN, file),
    catch_clause: (node, file) => bindPattern(field(node, "parameter"), UNKNOWN, file),
    for_in_statement: (node, file) => bindPattern(field(node, "left"), UNKNOWN, file),
    pair: (node, file) => {
      const value = field(node, "value");
      if (!isFunctionValue(value)) return;
      file.define(node, keyOf(field(node, "key")), "method", { member: true, public: true, type: returnType(value) });
    },
    new_expression: (node, file) => {
      const callee = field(node, "constructor");
      if (callee) file.call(chainOf(callee), callee);
    },
    decorator: (node, file) => {
      if (node.firstNamedChild?.type !== "call_expression") file.call(chainOf(node.firstNamedChild), node);
    },
  },
  builtIns: new Set(
    words(`Array Buffer Date Error JSON Map Math Number Object Promise ReadonlyArray ReadonlyMap ReadonlySet Reflect RegExp
      Set String Symbol URL WeakMap WeakSet console process string
      AbortController Blob FormData Headers Request Response TextDecoder TextEncoder URLSearchParams document`),
  ),
  manifests: ["package.json"],
  forwarding: /export\s*(type\s*)?\*|module\.exports\s*=\s*require/,
  resolveModule,
  importPattern,
};
