import type { Node } from "web-tree-sitter";
import type { Collector } from "./collector.js";

export type Visitor = (node: Node, file: Collector) => void;

/** What a language may ask about the project while it traces an import. It lasts for one query. */
export interface Project {
  root: string;
  /** Every source file and manifest that is not ignored. */
  files(): Promise<string[]>;
  isFile(file: string): boolean;
  text(file: string): string | undefined;
  once<T>(key: string, compute: () => T): T;
}

/** The files of a module; `external` for a library; `undefined` when it cannot be told. */
export type ModuleFiles = string[] | "external" | undefined;

/** Teaches the map one language. Only the first five fields are needed; without the rest, more matches are by name. */
export interface Language {
  name: string;
  /** Raise it whenever the visitors change, since their results are cached. */
  version: number;
  /** For each extension, such as `.py`, the path of a tree-sitter grammar in WebAssembly. */
  grammars: Record<string, () => string>;
  /** The node types that open a scope. */
  scopes: string[];
  /** By node type, called in source order. */
  visit: Record<string, Visitor>;
  /** Other files can import every top-level name. */
  exportsTopLevel?: boolean;
  /** A method may be in another file than its type, and a type meets an interface without saying so beside it. */
  detachedMethods?: boolean;
  /** The files of a folder share their names, so two that declare one are the same symbol for different platforms. */
  folderIsModule?: boolean;
  /** Names that need no import and whose members are never the project's. */
  builtIns?: ReadonlySet<string>;
  /** Names of the files that `resolveModule` reads, such as `go.mod`. */
  manifests?: string[];
  resolveModule?(specifier: string, from: string, project: Project): Promise<ModuleFiles>;
  /** The specifier of a module's child, where `a.b` may be a file of its own. */
  submodule?(specifier: string, name: string): string | undefined;
  /** Text that a file must hold to pass on names which it does not spell out. */
  forwarding?: RegExp;
  /** A ripgrep pattern that every importer of `file` matches. */
  importPattern?(file: string, project: Project): Promise<string>;
}
