import { statSync } from "node:fs";
import path from "node:path/posix";
import { filesIn, scopeOf } from "../files/scope.js";
import type { Snapshot } from "../files/snapshot.js";
import type { CodeMap } from "../queries/code-map.js";
import { baseWeight, relevance } from "./relevance.js";
import { type Folder, quoted, Tree } from "./tree.js";

/** Names and numbers break into more tokens than prose does. */
const BYTES_PER_TOKEN = 2.8;
const MAX_CANDIDATES = 2000;
const TYPICAL_FILE_BYTES = 5000;
const MAX_COUNTED_BYTES = 2_000_000;
/** A file that the requirement points to most outweighs this many others. */
const RELEVANCE_FACTOR = 12;
/** Entries worth less, such as hidden files and examples, are named only while the map is tiny. */
const MIN_WORTH = 0.12;
const TINY_BYTES = 400;
const LEGEND = "(name lines; +N files not named)";

/** The project's files with their line counts, by folder. What does not fit the budget is counted in its folder. */
export async function projectMap(
  map: CodeMap,
  { requirement = "", maxTokens = 500 }: { requirement?: string; maxTokens?: number } = {},
): Promise<string> {
  const snapshot = map.snapshot();
  const files = (await snapshot.allFiles()).filter((file) => snapshot.allows(file));
  const scores = await relevance(snapshot, files, requirement);
  return draw(snapshot, `Files ${LEGEND}:`, { files, prefix: "", scores, maxTokens });
}

/** The same for one folder. */
export async function folderMap(snapshot: Snapshot, folder: string, maxTokens: number): Promise<string> {
  const scope = await scopeOf(snapshot, folder);
  const prefix = scope.within === "." ? "" : `${scope.within}/`;
  const files = await filesIn(snapshot, scope);
  return draw(snapshot, `${scope.within}/ ${LEGEND}`, { files, prefix, scores: new Map(), maxTokens });
}

interface Subject {
  files: string[];
  /** The start of every path, which is left out. */
  prefix: string;
  scores: Map<string, number>;
  maxTokens: number;
}

interface Entry {
  worth: number;
  folder: Folder;
  file?: string;
}

/** Takes files and folders in the order of their worth for as long as they fit. */
function draw(snapshot: Snapshot, heading: string, subject: Subject): string {
  const tree = new Tree();
  let left = subject.maxTokens * BYTES_PER_TOKEN - Buffer.byteLength(`${heading}\n+${subject.files.length}`);
  const room = left;
  for (const { folder, file, worth } of entriesOf(snapshot, tree, subject)) {
    if (worth < MIN_WORTH && room - left > TINY_BYTES) break;
    const opened: Folder[] = [];
    for (let above: Folder | undefined = folder; above && !above.isShown; above = above.parent) opened.push(above);
    const rows = opened.map((one) => `\n${" ".repeat(depthOf(one))}${quoted(one.name)}/ +${one.count}`).join("");
    const name = file ? quoted(path.basename(file)) : "";
    if (Buffer.byteLength(rows + name) >= left) continue;
    const entry = file ? `${name}${lineCount(snapshot, file)}` : "";
    const cost = Buffer.byteLength(`${rows}${entry && " "}${entry}`);
    if (cost > left) continue;
    left -= cost;
    for (const one of opened) one.isShown = true;
    if (entry) folder.named.push(entry);
  }
  return [heading, ...tree.render()].join("\n");
}

function entriesOf(snapshot: Snapshot, tree: Tree, { files, prefix, scores }: Subject): Entry[] {
  const best = [...scores.values()].reduce((most, score) => Math.max(most, score), 1);
  const byWorth = (a: Entry, b: Entry): number => b.worth - a.worth;
  const candidates = files.map((file) => {
    const weight = baseWeight(snapshot, file.slice(prefix.length));
    const folder = tree.add(file.slice(prefix.length), weight);
    const pointedTo = RELEVANCE_FACTOR * ((scores.get(file) ?? 0) / best) ** 2;
    return { file, folder, worth: weight * (0.85 ** depthOf(folder) + pointedTo) };
  });
  const sized = candidates
    .sort(byWorth)
    .slice(0, MAX_CANDIDATES)
    .map((entry) => {
      const size = Math.min(4, sizeOf(snapshot, entry.file) / TYPICAL_FILE_BYTES);
      return { ...entry, worth: entry.worth * (0.5 + Math.sqrt(size) / 2) };
    });
  // A folder's name says less the more siblings it has, so a thousand of them do not crowd out every file.
  const folders = tree.folders.map((folder) => {
    const crowd = Math.max(1, (folder.parent?.folders.size ?? 0) / 15);
    return {
      folder,
      worth: (Math.min(folder.weight, Math.sqrt(folder.weight)) * 0.7 ** depthOf(folder) * 1.5) / crowd,
    };
  });
  return [...sized, ...folders.sort(byWorth).slice(0, MAX_CANDIDATES)].sort(byWorth);
}

const depthOf = ({ parent }: Folder): number => (parent?.parent ? depthOf(parent) + 1 : 0);

function sizeOf(snapshot: Snapshot, file: string): number {
  try {
    return statSync(path.join(snapshot.root, file)).size;
  } catch {
    return 0;
  }
}

/** Empty for a file that is binary or huge. */
function lineCount(snapshot: Snapshot, file: string): string {
  const source = sizeOf(snapshot, file) <= MAX_COUNTED_BYTES ? snapshot.source(file) : undefined;
  return source ? ` ${source.lines.length}` : "";
}
