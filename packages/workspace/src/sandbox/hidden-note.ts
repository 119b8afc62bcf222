// To a command, a hidden file is just missing. Its user must learn why, and what helps.
import { open } from "node:fs/promises";
import path from "node:path";
import { realPathOf } from "./files.js";
import type { View } from "./view.js";

const TAIL_BYTES = 64 * 1024;
const MOST_WORDS = 200;
const MOST_NAMED = 3;
const MISSES =
  /ENOENT|no such file|not found|not exist|not permitted|(cannot|can't|not|to) (find|open|read|load|access)/i;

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

/** A line about the paths that a failed command missed only because they are out of its view. Empty if there are none. */
export async function hiddenNote(outputFile: string, cwd: string, view: View): Promise<string> {
  const lines = (await tailOf(outputFile).catch(() => "")).split("\n").filter((line) => MISSES.test(line));
  const words = lines.flatMap((line) => [...line.split(/['"`‘’]|: /), ...line.split(/[\s'"`‘’:,()]/)]);
  const files = [...new Set(words.filter((word) => word.includes("/")))].slice(0, MOST_WORDS);
  const real = files.flatMap((file) => realPathOf(path.resolve(cwd, file.replace(/\.$/, ""))) ?? []);
  const hidden = [...new Set(real)].filter((file) => !view.shows(file) && !view.leadsOn(file)).slice(0, MOST_NAMED);
  if (hidden.length === 0) return "";
  return `\n[sandbox: hidden from commands: ${hidden.join(", ")}. The user can add a path to "sandbox": {"allowRead": [...]}]\n`;
}
