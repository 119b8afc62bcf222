// To a command, a hidden file is just missing. Its user must learn why, and what helps.
import { open } from "node:fs/promises";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { realPathOf } from "../disk/files.js";
import type { View } from "./view.js";

const TAIL_BYTES = 64 * 1024;
const MOST_WORDS = 200;
const MOST_NAMED = 3;
const MISSES =
  /ENOENT|no such file|not found|not exist|not permitted|(cannot|can't|not|to) (find|open|read|load|access)/i;
const BUSY = /resource busy|EBUSY/i;

async function tailOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const position = Math.max(0, (await handle.stat()).size - TAIL_BYTES);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(TAIL_BYTES), { position });
    return buffer.toString("utf8", 0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** The paths that these lines of output may name. */
function pathsNamedIn(lines: string[], cwd: string, isPath: (word: string) => boolean): string[] {
  const words = lines.flatMap((line) => [...line.split(/['"`‘’]|: /), ...line.split(/[\s'"`‘’:,()]/)]);
  const files = [...new Set(words.filter(isPath))].slice(0, MOST_WORDS);
  return files.flatMap((file) => realPathOf(path.resolve(cwd, file.replace(/\.$/, ""))) ?? []);
}

/** A line about the paths that a command failed on only because they are out of its view, or secret. Empty if there are none. */
export async function hiddenNote(outputFile: string, cwd: string, view: View, secrets: string[]): Promise<string> {
  const lines = (await tailOf(outputFile).catch(() => "")).split("\n");
  const matching = (pattern: RegExp): string[] => lines.filter((line) => pattern.test(line));
  const missed = pathsNamedIn(matching(MISSES), cwd, (word) => word.includes("/"));
  const unseen = missed.filter((file) => !view.shows(file) && !view.leadsOn(file));
  // `sed -i` names only its own temporary file.
  const busy = matching(BUSY).map((line) => line.replace(/(\S*)\/sed\w{6}:/, "$1/:"));
  const held = pathsNamedIn(busy, cwd, (word) => /[\w/]/.test(word));
  const inTheWay = secrets.filter((file) => held.some((each) => isInside(each, file)) && !file.includes("/.git/"));
  const named = (files: string[]): string => [...new Set(files)].slice(0, MOST_NAMED).join(", ");
  const advice = 'The user can add a path to "sandbox": {"allowRead": [...]}';
  if (inTheWay.length > 0)
    return `\n[sandbox: commands cannot change or move a secret, or its folder: ${named(inTheWay)}. ${advice}]\n`;
  return unseen.length > 0 ? `\n[sandbox: hidden from commands: ${named(unseen)}. ${advice}]\n` : "";
}
