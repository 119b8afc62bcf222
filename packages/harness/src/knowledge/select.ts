import { estimateTokens } from "@devflow/core/tokens";
import { gitPaths, tryGit } from "@devflow/workspace";
import picomatch from "picomatch";
import type { NoteDraft } from "../state/fields.js";
import { KNOWLEDGE_DIR, type Note } from "./notes.js";

const NOTES_TOKENS = 600;

interface Focus {
  /** Files that the work touches. */
  files: string[];
  /** The requirement, plan and the like, searched for the notes' symbols and paths. */
  text: string;
}

function matcher(pattern: string): (file: string) => boolean {
  const clean = pattern.replaceAll("\\", "/").replace(/^\.(\/|$)|\/$/g, "") || "**";
  const matches = picomatch([clean, `${clean}/**`], { dot: true });
  return (file) => file === clean || matches(file);
}

function relevance({ paths, symbols }: Note, { files, text }: Focus): number {
  // A note tied to nothing is about the whole project.
  if (paths.length + symbols.length === 0) return 0.5;
  const byPath = paths.filter((pattern) => files.some(matcher(pattern)) || text.includes(pattern));
  return byPath.length + 2 * symbols.filter((symbol) => text.includes(symbol)).length;
}

async function mentions(dir: string, symbol: string): Promise<boolean> {
  // Of `Cart.total`, only the last part need appear in the source.
  const word = symbol.match(/[\p{L}\p{N}_$]+/gu)?.at(-1) ?? symbol;
  return (await tryGit(dir, ["grep", "--quiet", "-Fw", "-e", word, "--", ".", `:!${KNOWLEDGE_DIR}`])) !== undefined;
}

/** The note's paths and symbols that the checkout no longer has. */
export async function missingAnchors(dir: string, { paths, symbols = [] }: NoteDraft): Promise<string[]> {
  const files = await gitPaths(dir, ["ls-files"]);
  const present = await Promise.all(symbols.map((symbol) => mentions(dir, symbol)));
  return [
    ...paths.filter((pattern) => !files.some(matcher(pattern))),
    ...symbols.filter((_, index) => !present[index]),
  ];
}

/** The relevant notes, best first, within a budget. One about code that is gone says so. */
export async function selectNotes(dir: string, notes: Note[], focus: Focus): Promise<string[]> {
  const ranked = notes
    .map((note) => ({ note, score: relevance(note, focus) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const chosen: string[] = [];
  let left = NOTES_TOKENS;
  for (const { note } of ranked) {
    const line = `${note.name} (${[...note.paths, ...note.symbols].join(", ")}): ${note.text}`;
    if (estimateTokens(line) > left) continue;
    left -= estimateTokens(line);
    const gone = await missingAnchors(dir, note);
    chosen.push(gone.length > 0 ? `${line} [may be outdated: ${gone.join(", ")} no longer exists]` : line);
  }
  return chosen;
}
