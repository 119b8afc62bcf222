import { lstatSync } from "node:fs";
import path from "node:path";
import { codeOf } from "@devflow/core/errors";
import { resolveLinks } from "@devflow/core/paths";

/** What git finds at a path below a real folder. A folder counts as no file, and so does a name below a link. */
export function kindAt(file: string): "file" | "link" | undefined {
  try {
    const info = lstatSync(file);
    if (resolveLinks(path.dirname(file)) !== path.dirname(file)) return undefined;
    return info.isSymbolicLink() ? "link" : info.isFile() ? "file" : undefined;
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}
