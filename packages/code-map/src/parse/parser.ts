// Imported only when a file must be parsed, because tree-sitter takes longer to load than most queries take to run.
import { setImmediate } from "node:timers/promises";
import { Language as Grammar, type Node, Parser } from "web-tree-sitter";
import { Collector } from "./collector.js";
import type { Facts } from "./facts.js";
import type { Language } from "./language.js";
import { type Occurrence, occurrencesIn } from "./occurrences.js";
import { runtimePath } from "./wasm.js";

const TIME_LIMIT_MS = 10_000;
const QUOTED_CHARACTERS = 40;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function createParser(grammar: string): Promise<Parser> {
  runtime ??= Parser.init({ locateFile: runtimePath });
  await runtime;
  return new Parser().setLanguage(await Grammar.load(grammar));
}

/** Undefined when the parser runs out of time, as it can on text that is not in its language. */
export async function withTree<T>(grammar: string, text: string, read: (root: Node) => T): Promise<T | undefined> {
  const loading = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  // Hundreds of files may follow, and meanwhile locks must be refreshed and other requests served.
  await setImmediate();
  const deadline = performance.now() + TIME_LIMIT_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  try {
    return tree ? read(tree.rootNode) : undefined;
  } finally {
    parser.reset();
    tree?.delete();
  }
}

export function parseFacts(language: Language, grammar: string, text: string): Promise<Facts | undefined> {
  return withTree(grammar, text, (root) => Collector.collect(language, root));
}

export function parseOccurrences(
  language: Language,
  grammar: string,
  text: string,
  name: string,
): Promise<Occurrence[] | undefined> {
  return withTree(grammar, text, (root) => occurrencesIn(language, root, text, name));
}

export function parseErrors(grammar: string, text: string): Promise<string[] | undefined> {
  return withTree(grammar, text, (root) => {
    const errors: string[] = [];
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const broken = node.children.filter((child) => child.hasError || child.isMissing);
      const place = `line ${node.startPosition.row + 1}`;
      if (node.isMissing) errors.push(`${place}: missing ${node.type}`);
      else if (broken.length > 0) pending.push(...broken.reverse());
      else if (node.hasError)
        errors.push(`${place}: cannot parse ${node.text.split("\n", 1)[0]?.slice(0, QUOTED_CHARACTERS)}`);
    }
    return errors;
  });
}
