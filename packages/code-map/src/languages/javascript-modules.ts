import { isBuiltin } from "node:module";
import nativePath from "node:path";
import path from "node:path/posix";
import { relativePath } from "@devflow/core/paths";
import type { ModuleFiles, Project } from "../parse/language.js";
import { escapePattern, folderName, foldersAbove, type Package, packagesOf, stemOf } from "./syntax.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /^(\.\/)?(dist|lib|build|out)(\/(esm|cjs|es|types|src))?\//;

type Entry = string | null | undefined | Entry[] | { [key: string]: Entry };
type Manifest = Partial<Record<"exports" | "imports" | "source" | "module" | "main", Entry>> & { name?: unknown };

function parseManifest(text: string): Manifest {
  try {
    return Object(JSON.parse(text)) as Manifest;
  } catch {
    return {};
  }
}

const packages = (project: Project): Promise<Package[]> =>
  packagesOf(project, "package.json", (text) => String(parseManifest(text).name ?? ""));

/** The source file behind an import path, which may name the compiled file or a folder. */
function sourceFile(target: string, project: Project): string | undefined {
  return project.once(`javascript file ${target}`, () =>
    [target.replace(EXTENSION, ""), path.join(target, "index")]
      .flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))
      .find((file) => project.isFile(file)),
  );
}

function leaves(entry: Entry): string[] {
  return typeof entry === "string" ? [entry] : Object.values(entry ?? {}).flatMap(leaves);
}

/** What `exports` or `imports` gives for a subpath, under any condition. */
function mapped(table: Entry, subpath: string): string[] {
  const rows = table && typeof table === "object" ? Object.entries(table).filter(([key]) => /^[.#]/.test(key)) : [];
  if (rows.length === 0) return subpath === "." ? leaves(table) : [];
  return rows.flatMap(([key, entry]) => {
    const match = new RegExp(`^${escapePattern(key).replace("\\*", "(.*)")}$`).exec(subpath);
    return match ? leaves(entry).map((leaf) => leaf.replace("*", match[1] ?? "")) : [];
  });
}

function packageFile({ folder, manifest }: Package, subpath: string, project: Project): string | undefined {
  const { exports, imports, source, module, main } = parseManifest(manifest);
  const declared = [
    ...mapped(exports, subpath),
    ...mapped(imports, subpath),
    ...(subpath === "." ? leaves([source, module, main]) : []),
  ];
  const inSource = [...declared, subpath].map((entry) => `src/${entry.replace(BUILD_FOLDER, "")}`);
  for (const entry of [...inSource, ...declared, subpath]) {
    const file = sourceFile(path.join(folder, entry), project);
    if (file) return file;
  }
  return undefined;
}

async function aliasedFile(specifier: string, from: string, project: Project): Promise<string | undefined> {
  const config = foldersAbove(from)
    .flatMap((folder) => [path.join(folder, "tsconfig.json"), path.join(folder, "jsconfig.json")])
    .find((file) => project.isFile(file));
  if (!config) return undefined;
  const match = await project.once(`aliases ${config}`, async () => {
    const { createPathsMatcher, parseTsconfig } = await import("get-tsconfig");
    const file = nativePath.join(project.root, config);
    try {
      return createPathsMatcher({ path: file, config: parseTsconfig(file) });
    } catch {
      // Such as `extends` naming a package that is not installed. Calls through aliases are then matched by name.
      return null;
    }
  });
  return match?.(specifier)
    .map((target) => sourceFile(relativePath(project.root, target), project))
    .find(Boolean);
}

export async function resolveModule(specifier: string, from: string, project: Project): Promise<ModuleFiles> {
  const found = (file: string | undefined): ModuleFiles => (file ? [file] : undefined);
  if (specifier.startsWith(".")) return found(sourceFile(path.join(path.dirname(from), specifier), project));
  if (specifier.startsWith("node:")) return "external";
  const aliased = await aliasedFile(specifier, from, project);
  if (aliased) return [aliased];
  const all = await packages(project);
  const above = foldersAbove(from).flatMap((folder) => all.filter((candidate) => candidate.folder === folder));
  if (specifier.startsWith("#")) return found(above[0] && packageFile(above[0], specifier, project));
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const own = all.filter((candidate) => candidate.name === name);
  if (own.length > 0) {
    return own.flatMap((candidate) => packageFile(candidate, `.${specifier.slice(name.length)}`, project) ?? []);
  }
  return isBuiltin(specifier) || above.some(({ manifest }) => manifest.includes(`"${name}":`)) ? "external" : undefined;
}

export async function importPattern(file: string, project: Project): Promise<string> {
  const isIndex = stemOf(file) === "index";
  const entered = (await packages(project)).filter(
    (owner) => owner.name && foldersAbove(file).includes(owner.folder) && packageFile(owner, ".", project) === file,
  );
  const endings = [stemOf(file), ...(isIndex ? [folderName(file), ".", ".."] : []), ...entered.map(({ name }) => name)];
  return `(from|import|require)\\s*\\(?\\s*["']([^"']*[/#])?(${endings.map(escapePattern).join("|")})(\\.[cm]?[jt]sx?|/)?["']`;
}
