// Where Claude Code and Codex look for instructions.
import { readdir } from "node:fs/promises";
import path from "node:path";
import { unignoredFiles } from "@devflow/workspace";
import type { Env } from "@devflow/workspace/secrets";

const NAMES = ["agents.override.md", "agents.md", "claude.md", "claude.local.md"];

/** In any letter case. An override takes the place of the AGENTS.md beside it. */
async function namedFiles(dir: string, names = NAMES): Promise<string[]> {
  const entries = (await readdir(dir).catch(() => [])).sort();
  const isOverridden = entries.some((entry) => entry.toLowerCase() === "agents.override.md");
  return names
    .filter((name) => !(isOverridden && name === "agents.md"))
    .flatMap((name) => entries.filter((entry) => entry.toLowerCase() === name))
    .map((entry) => path.join(dir, entry));
}

async function ruleFiles(claudeDir: string): Promise<string[]> {
  const dir = path.join(claudeDir, "rules");
  const entries = await readdir(dir, { recursive: true }).catch(() => []);
  return entries.flatMap((entry) => (/\.md$/i.test(entry) ? path.join(dir, entry) : [])).sort();
}

export async function projectFiles(root: string): Promise<string[]> {
  const claudeDir = path.join(root, ".claude");
  return (await Promise.all([namedFiles(root), namedFiles(claudeDir), ruleFiles(claudeDir)])).flat();
}

export async function userFiles(home: string | undefined, env: Env): Promise<string[]> {
  if (!home) return [];
  const claudeDir = env.CLAUDE_CONFIG_DIR || path.join(home, ".claude");
  const codexDir = env.CODEX_HOME || path.join(home, ".codex");
  const lists = [namedFiles(codexDir, NAMES.slice(0, 2)), namedFiles(claudeDir, ["claude.md"]), ruleFiles(claudeDir)];
  return (await Promise.all(lists)).flat();
}

/** Those of subfolders, relative to the root. */
export async function nestedFiles(root: string): Promise<string[]> {
  const files = (await unignoredFiles(root)).filter((file) => NAMES.includes(path.posix.basename(file).toLowerCase()));
  return files.filter((file) => ![".", ".claude"].includes(path.posix.dirname(file)));
}
