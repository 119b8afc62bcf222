// The project's AGENTS.md and CLAUDE.md, for the system prompt.
import { readdir } from "node:fs/promises";
import path from "node:path";
import { readTextIfPresent } from "@devflow/core/files";
import { isInside, relativePath, resolveLinks } from "@devflow/core/paths";
import { clipToTokens } from "@devflow/core/tokens";
import { gitPaths } from "@devflow/workspace";
import { isSecretPath } from "@devflow/workspace/secrets";

const INSTRUCTION_TOKENS = 6000;
const NAMES = ["agents.md", "claude.md"];
const FOLDERS = [".", ".claude"];
const NESTED_SHOWN = 20;

async function instructionFiles(root: string): Promise<string[]> {
  const lists = FOLDERS.map(async (folder) =>
    (await readdir(path.join(root, folder)).catch(() => []))
      .filter((name) => NAMES.includes(name.toLowerCase()))
      .map((name) => path.posix.join(folder, name))
      .sort(),
  );
  return (await Promise.all(lists)).flat();
}

async function nestedFiles(root: string): Promise<string[]> {
  const patterns = NAMES.map((name) => `:(icase,glob)**/${name}`);
  const files = await gitPaths(root, ["ls-files", "--cached", "--others", "--exclude-standard", "--", ...patterns]);
  return files.filter((file) => !FOLDERS.includes(path.posix.dirname(file)));
}

/**
 * Read from the user's checkout and never from a clone, where one role could write the next one's instructions. Those
 * of subfolders are named, not included.
 */
export async function projectInstructions(checkout: string, warn: (text: string) => void): Promise<string> {
  const root = resolveLinks(checkout);
  const texts = new Map<string, string>();
  for (const file of await instructionFiles(root)) {
    const real = resolveLinks(path.join(root, file));
    const target = relativePath(root, real);
    if (!isInside(root, real) || isSecretPath(target) || target.startsWith(".git/")) {
      warn(`${file} is not used: it links to ${real}, which is outside the project or may hold secrets.`);
      continue;
    }
    const text = (await readTextIfPresent(real))?.replace(/^@(\.\/)?AGENTS\.md[ \t]*$/im, "").trim();
    if (text && !texts.has(text)) texts.set(text, file);
  }
  const sections = [...texts].map(([text, file]) => {
    const shown = clipToTokens(text, INSTRUCTION_TOKENS);
    return `Project instructions (${file}):\n${shown}${shown === text ? "" : `\n[Cut: read the rest in ${file}.]`}`;
  });
  const nested = (await nestedFiles(root)).slice(0, NESTED_SHOWN);
  if (nested.length > 0) sections.push(`Read these before changing their folders: ${nested.join(", ")}`);
  return sections.join("\n\n");
}
