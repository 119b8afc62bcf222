import { accessSync, constants, existsSync, readFileSync, statSync } from "node:fs";
import { chmod, rm } from "node:fs/promises";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { decodeText, writeAtomic } from "@devflow/core/files";
import { isInside, resolveLinks } from "@devflow/core/paths";
import type { Content } from "./changes.js";

const realPath = (root: string, file: string): string => resolveLinks(path.resolve(root, file));

function orRefuse<Result>(verb: string, file: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    throw inputError("bad-settings", `Cannot ${verb} ${file}: ${messageOf(error)}. Nothing was changed.`, error);
  }
}

/** A repository chooses its links, and one that leaves it could lead to the user's global settings. */
export function leavesProject(root: string, file: string): boolean {
  // An absolute path is DevFlow's choice, not the repository's.
  return !path.isAbsolute(file) && orRefuse("read", file, () => !isInside(resolveLinks(root), realPath(root, file)));
}

/** As stored, with any BOM and CRLF. */
export function readContent(root: string, file: string): Content {
  if (leavesProject(root, file)) {
    const cause = `A link leads ${file} out of the project, to ${realPath(root, file)}, where DevFlow changes nothing.`;
    throw inputError("outside-root", `${cause} Put a copy in the link's place.`);
  }
  const real = realPath(root, file);
  if (!existsSync(real)) return null;
  const bytes = orRefuse("read", file, () => readFileSync(real));
  decodeText(bytes, file);
  return bytes.toString();
}

/** Throws unless the user lets this file be replaced. The rename that does it would ignore the file's own mode. */
export function requireWritable(root: string, file: string): void {
  const real = realPath(root, file);
  let folder = path.dirname(real);
  while (!existsSync(folder)) folder = path.dirname(folder);
  orRefuse("write", file, () => {
    for (const target of [real, folder].filter(existsSync)) {
      if ((statSync(target).mode & 0o222) === 0) throw new Error(`${target} is read-only`);
      accessSync(target, constants.W_OK);
    }
  });
}

/** A link stays, and the file behind it changes. */
export async function writeContent(root: string, file: string, content: Content): Promise<void> {
  const real = realPath(root, file);
  if (content === null) return rm(real);
  const isNew = !existsSync(real);
  await writeAtomic(real, content);
  // A host goes on to keep account details in its files at home.
  if (isNew && path.isAbsolute(file)) await chmod(real, 0o600);
}
