// The user's and the project's instructions, for the system prompt.
import { statSync } from "node:fs";
import path from "node:path";
import { messageOf } from "@devflow/core/errors";
import { readText } from "@devflow/core/files";
import { isInside, relativePath, resolveLinks } from "@devflow/core/paths";
import { clipToTokens, estimateTokens } from "@devflow/core/tokens";
import { type Env, isSecretPath } from "@devflow/workspace/secrets";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { nestedFiles, projectFiles, userFiles } from "./instruction-files.js";

const TOKENS = { file: 6000, all: 12_000 };
const MAX_IMPORT_DEPTH = 5;
const NAMED_AT_MOST = 20;
const CODE = /^(```|~~~)[\s\S]*?^\1|`[^`\n]*`/gm;
const IMPORT = /(?<=^|[\s(*])@((?:\\ |[^\s#)*])+)/g;
const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*\n/;

interface Source {
  name: string;
  text: string;
  isUsers: boolean;
  /** Globs of the only files that it is about. */
  paths: string | undefined;
}

interface Reader {
  root: string;
  home: string | undefined;
  /** Real paths. */
  seen: Set<string>;
  warn(text: string): void;
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    // Words after an "@" are mostly no path at all.
    return false;
  }
}

function importsOf(text: string, from: string, home: string | undefined): string[] {
  return [...text.replaceAll(CODE, "").matchAll(IMPORT)].flatMap(([, written = ""]) => {
    const name = written.replaceAll("\\ ", " ").replace(/[.,;:!?]$/, "");
    const file =
      home && name.startsWith("~/") ? path.join(home, name.slice(2)) : path.resolve(path.dirname(from), name);
    return isFile(file) ? file : [];
  });
}

function pathsOf(head: string): string | undefined {
  try {
    const { paths } = load(head, { schema: FAILSAFE_SCHEMA }) as { paths?: unknown };
    return (
      [paths]
        .flat()
        .filter((glob) => typeof glob === "string")
        .join(", ") || undefined
    );
  } catch {
    // Hosts take a glob without quotes, which YAML does not.
    return /^paths:(.+)/m.exec(head)?.[1]?.trim();
  }
}

/** A file and what it imports. A project's files never reach outside it, and nobody's reach a secret. */
async function readSources(file: string, isUsers: boolean, reader: Reader, depth = 0): Promise<Source[]> {
  const { root, home, seen, warn } = reader;
  if (!isFile(file)) return [];
  const real = resolveLinks(file);
  const name = isInside(root, file) ? relativePath(root, file) : file;
  const target = relativePath(isInside(root, real) ? root : (home ?? root), real);
  if ((!isUsers && !isInside(root, real)) || isSecretPath(target) || /(^|\/)\.git\//i.test(target)) {
    warn(`${name} is not used: it leads to ${real}, which is outside the project or may hold secrets.`);
    return [];
  }
  if (seen.has(real)) return [];
  seen.add(real);
  const saved = await readText(real).catch((error: unknown) => {
    if (depth === 0 && !isUsers) throw error;
    warn(`${name} is not used: ${messageOf(error)}`);
    return "";
  });
  const [head = "", fields = ""] = FRONT_MATTER.exec(saved) ?? [];
  const paths = depth === 0 && head ? pathsOf(fields) : undefined;
  // A line that only imports a file says nothing once that file is shown.
  const text = saved.replaceAll(/^@\S+\.md[ \t]*$/gim, "").trim();
  const sources: Source[] = [{ name, text, isUsers, paths }];
  if (paths || depth === MAX_IMPORT_DEPTH) return sources;
  for (const imported of importsOf(saved, real, home))
    sources.push(...(await readSources(imported, isUsers, reader, depth + 1)));
  return sources;
}

/**
 * Read from the user's checkout and never from a clone, where one role could write the next one's instructions. Those
 * for subfolders or for some files only are named, not included. `env` says where the user's own files are.
 */
export async function loadInstructions(checkout: string, env: Env, warn: (text: string) => void): Promise<string> {
  const root = resolveLinks(checkout);
  const reader = { root, home: env.HOME ?? env.USERPROFILE, seen: new Set<string>(), warn };
  const sources: Source[] = [];
  for (const file of await projectFiles(root)) sources.push(...(await readSources(file, false, reader)));
  for (const file of await userFiles(reader.home, env)) sources.push(...(await readSources(file, true, reader)));

  const sections: string[] = [];
  const named = await nestedFiles(root);
  let left = TOKENS.all;
  const texts = new Set([""]);
  for (const { name, text, isUsers, paths } of sources) {
    if (texts.has(text)) continue;
    texts.add(text);
    // A model cannot read the user's files for itself.
    if (!isUsers && (paths || left <= 0)) {
      named.push(paths ? `${name} (for ${paths})` : name);
      continue;
    }
    const shown = clipToTokens(text, Math.min(TOKENS.file, left));
    left -= estimateTokens(shown);
    if (isUsers && shown !== text) warn(`${name} is cut short, as the instructions are too long.`);
    const title = isUsers
      ? `The user's own instructions${paths ? `, for ${paths}` : ""}`
      : `Project instructions (${name})`;
    if (shown)
      sections.push(`${title}:\n${shown}${shown === text || isUsers ? "" : `\n[Cut: read the rest in ${name}.]`}`);
  }
  if (named.length > 0)
    sections.push(`Read these before changing their folders: ${named.slice(0, NAMED_AT_MOST).join(", ")}`);
  return sections.join("\n\n");
}
