import type { Hit } from "../common/types.js";
import { wordArgs } from "../files/ripgrep.js";
import type { Snapshot } from "../files/snapshot.js";
import { excerpt, type Source } from "../files/source.js";
import { escapePattern } from "../languages/syntax.js";

const IMPORT_LINE = /^\s*(import\b|from \S+ import\b|(pub )?use\s|export\s.*\bfrom\s)/;
const MAX_UNPARSED_SYMBOL_LINES = 200;
const GUESSED_SYMBOL_LINES = 30;

export interface Mention extends Hit {
  /** The line is shaped like the name's definition. */
  defines: boolean;
}

export const asHit = ({ defines: _, ...hit }: Mention): Hit => hit;

const wordOf = (name: string): RegExp => new RegExp(`(?<![\\w$])${escapePattern(name)}(?![\\w$])`);

export function mentionsIn({ file, lines }: Source, name: string): Mention[] {
  const word = wordOf(name);
  return lines.flatMap((text, index): Mention[] => {
    const at = text.search(word);
    if (at < 0) return [];
    const defines = looksLikeDefinition(file, text, at, name);
    return [{ file, line: index + 1, text: excerpt(text, name), byName: true, textOnly: true, defines }];
  });
}

/** The lines that hold a name in source files which have no parser or are too much for it. */
export async function unparsedMentions(snapshot: Snapshot, name: string, files: string[]): Promise<Mention[]> {
  const hits: Mention[][] = [];
  for (const file of files) {
    const source = !(await snapshot.parsed(file)) && snapshot.source(file);
    if (source && !source.isMinified) hits.push(mentionsIn(source, name));
  }
  return hits.flat();
}

/** The same for more files than there is time to open, without the lines that only import the name. */
export async function mentionsAmong(snapshot: Snapshot, name: string, files: Set<string>): Promise<Mention[]> {
  if (files.size === 0) return [];
  const word = wordOf(name);
  const lines = await snapshot.once(`lines ${name}`, () => snapshot.linesMatching(wordArgs([name])));
  return lines
    .filter(({ file, text }) => files.has(file) && !IMPORT_LINE.test(text))
    .map(({ file, line, text }) => {
      const hit = { file, line, text: excerpt(text, name), byName: true } as const;
      const at = text.search(word);
      return snapshot.languageOf(file)
        ? { ...hit, defines: at >= 0 && DECLARES.test(text.slice(0, at)) }
        : { ...hit, textOnly: true, defines: at >= 0 && looksLikeDefinition(file, text, at, name) };
    });
}

const DECLARES =
  /\b(def|defp|defn|fun|func|function|sub|proc|fn|class|struct|union|enum|interface|trait|module|object|typedef|define|message)\s+(\S+\.)?$/i;
const FOLLOWS_A_TYPE =
  /^(?!.*\b(return|new|await|yield|throw|else|case|in|puts|echo|print)\b)[\w\s:<>,[\]*&]*[\w>\]*&][\s*&]+(\w+::)*$/;
const C_FAMILY = /\.(c|cc|cpp|cxx|h|hpp|m|mm)$/i;
/** Such as `API(int)`, `__attribute__((cold))` or `extern "C"`, which stand with or for the type. */
const TYPE_MACRO = /\b(?:[A-Z_]\w*|decltype)\s?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|"C"/g;
const MAX_DECLARATION_PREFIX = 300;

/** A guess from the line alone: a keyword stands before the name, or a type before it and a parameter list after. */
function looksLikeDefinition(file: string, line: string, at: number, name: string): boolean {
  if (at > MAX_DECLARATION_PREFIX) return false;
  const [before, after] = [line.slice(0, at).trimStart(), line.slice(at + name.length)];
  const hasParameters = /^\s*\(/.test(after);
  if (DECLARES.test(before) || (hasParameters && FOLLOWS_A_TYPE.test(before))) return true;
  if (before === "" && /^\s*\(\)\s*\{/.test(after)) return true;
  // An indented statement is a call, even after a macro such as `FOR_EACH(item)`.
  if (!C_FAMILY.test(file) || (/^\s/.test(line) && /;\s*$/.test(after))) return false;
  const type = before.replaceAll(TYPE_MACRO, "T ");
  // The type may be on the line above, and the name may be wrapped, as in `int EXPORT(name)(void)` or `int (name)(void)`.
  if (hasParameters) return FOLLOWS_A_TYPE.test(type) || (/^(\w+::)*$/.test(line.slice(0, at)) && !/;\s*$/.test(after));
  const unwrapped = type.replace(/([A-Z_]\w*)?\(\s*$/, "");
  return unwrapped !== type && /^\s*\)\s*\(/.test(after) && FOLLOWS_A_TYPE.test(unwrapped);
}

/** Where a definition in an unparsed language ends, going by its indentation. */
export function guessedEnd(lines: string[], line: number): number {
  const indentOf = (text = ""): number => text.search(/\S/);
  const first = lines[line - 1] ?? "";
  if (/[;}]\s*$/.test(first)) return line;
  const closing = lines
    .slice(line, line + MAX_UNPARSED_SYMBOL_LINES)
    .findIndex((text) => indentOf(text) <= indentOf(first) && /^\s*(\}|end\b)/.test(text));
  return closing < 0 ? line + GUESSED_SYMBOL_LINES - 1 : line + closing + 1;
}
