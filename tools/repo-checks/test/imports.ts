import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { alg, Graph } from "@dagrejs/graphlib";
import { parseSync, Visitor } from "oxc-parser";

/** Every import under a folder, with types and lazy imports. `file` and `target` are relative to that folder. */
export function importsIn(dir) {
  const files = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) => {
    const names = [];
    const note = ({ source }) => typeof source?.value === "string" && names.push(source.value);
    new Visitor({
      ImportDeclaration: note,
      ImportExpression: note,
      ExportAllDeclaration: note,
      ExportNamedDeclaration: note,
      TSImportType: note,
    }).visit(parseSync(file, readFileSync(path.join(dir, file), "utf8")).program);
    const targetOf = (name) => path.join(path.dirname(file), name.replace(/\.js$/, ".ts"));
    return names.map((name) => ({ file, name, target: name.startsWith(".") ? targetOf(name) : undefined }));
  });
}

/**
 * The groups of folders that import each other, at any depth, each as the imports that tie it together. A file beside
 * the folders counts on its own, so an index may import a folder that imports a shared file.
 */
export function folderCycles(dir) {
  const graph = new Graph();
  for (const { file, target } of importsIn(dir).filter(({ file, target }) => target && target !== file)) {
    const [from, to] = [file.split(path.sep), target.split(path.sep)];
    const depth = from.findIndex((part, at) => part !== to[at]) + 1;
    graph.setEdge(from.slice(0, depth).join("/"), to.slice(0, depth).join("/"), `${from.join("/")} -> ${to.join("/")}`);
  }
  return alg
    .findCycles(graph)
    .filter((group) => group.some((node) => !node.endsWith(".ts")))
    .map((group) =>
      graph
        .edges()
        .filter(({ v, w }) => group.includes(v) && group.includes(w))
        .map((edge) => graph.edge(edge))
        .sort(),
    );
}
