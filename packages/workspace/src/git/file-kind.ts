import { lstatSync, readFileSync, readlinkSync } from "node:fs";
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

/** `null` where there is no file. Without `executable`, the mode does not matter. */
export type FileState = { content: Buffer; executable?: boolean; access?: object } | { link: string } | null;

export function stateAt(file: string): FileState {
  const kind = kindAt(file);
  if (kind === "link") return { link: readlinkSync(file) };
  return kind ? { content: readFileSync(file), executable: (lstatSync(file).mode & 0o100) !== 0 } : null;
}

export interface FileUpdate {
  path: string;
  before: FileState;
  after: FileState;
}
