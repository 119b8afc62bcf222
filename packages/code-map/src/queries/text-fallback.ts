import type { Hit } from "../common/types.js";
import type { Snapshot } from "../files/snapshot.js";
import { excerpt, type Source } from "../files/source.js";
import { escapePattern } from "../languages/syntax.js";

export function mentionsIn({ file, lines }: Source, name: string): Hit[] {
  const word = new RegExp(`(?<![\\w$])${escapePattern(name)}(?![\\w$])`);
  return lines.flatMap((line, index): Hit[] =>
    word.test(line) ? [{ file, line: index + 1, text: excerpt(line, name), byName: true, textOnly: true }] : [],
  );
}

/** The lines that hold a name in source files which have no parser or are too much for it. */
export async function unparsedMentions(snapshot: Snapshot, name: string, files: string[]): Promise<Hit[]> {
  const hits: Hit[][] = [];
  for (const file of files) {
    const source = !(await snapshot.parsed(file)) && snapshot.source(file);
    if (source && !source.isMinified) hits.push(mentionsIn(source, name));
  }
  return hits.flat();
}

const DECLARES =
  /\b(def|defp|defn|fun|func|function|sub|proc|fn|class|struct|enum|interface|trait|module|object|typedef|define|message)\s+(\S+\.)?$/i;
const FOLLOWS_A_TYPE =
  /^(?!.*\b(return|new|await|yield|throw|else|case|in|puts|echo|print)\b)[\w\s:<>,[\]*&]*[\w>\]*&][\s*&]+(\w+::)*$/;

/** A guess from the line alone: a keyword stands before the name, or a type before it and a parameter list after. */
export function looksLikeDefinition({ text }: Hit, name: string): boolean {
  const at = text.indexOf(name);
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  return (
    DECLARES.test(before) ||
    (FOLLOWS_A_TYPE.test(before) && /^\s*\(/.test(after)) ||
    (at === 0 && /^\s*\(\)\s*\{/.test(after))
  );
}
