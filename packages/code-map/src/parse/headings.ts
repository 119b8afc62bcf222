import type { SymbolFact } from "./facts.js";

const FENCE = /^\s*(`{3,}|~{3,})(.*)$/;
const HASHES = /^ {0,3}(#{1,6})\s+(\S.*)$/;
const UNDERLINE = /^ {0,3}(=+|-+)\s*$/;
const PARAGRAPH = /^ {0,3}(?![-*+>]\s|[|#<]|\d+\.\s)\S/;

export const isMarkdown = (file: string): boolean => /\.(mdx?|markdown)$/i.test(file);

/** A Markdown file's sections as symbols. Each runs to the next heading of its level or a higher one. */
export function headingsOf(lines: string[]): SymbolFact[] {
  const symbols: SymbolFact[] = [];
  const open: { level: number; index: number; symbol: SymbolFact }[] = [];
  const close = (level: number, before: number): void => {
    let to = before;
    while (to > 1 && !lines[to - 1]?.trim()) to--;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.symbol.to = to;
      open.pop();
    }
  };
  let fence = "";
  const afterFrontMatter = lines[0] === "---" ? lines.indexOf("---", 1) + 1 : 0;
  for (let at = afterFrontMatter; at < lines.length; at++) {
    const text = lines[at] ?? "";
    const [, marks, after = ""] = FENCE.exec(text) ?? [];
    if (marks && (fence ? marks.startsWith(fence) && !after.trim() : !after.includes("`"))) fence = fence ? "" : marks;
    if (fence || marks) continue;
    const [, hashes, title = text] = HASHES.exec(text) ?? [];
    const underline = !hashes && PARAGRAPH.test(text) && UNDERLINE.exec(lines[at + 1] ?? "")?.[1];
    const level = hashes?.length ?? (underline ? (underline.startsWith("=") ? 1 : 2) : 0);
    if (level === 0) continue;
    close(level, at);
    // A heading that links elsewhere, as in a changelog, is known by its words.
    const name = title
      .trim()
      .replace(/\s#+$/, "")
      .replaceAll(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
      .replaceAll(/<\/?(small|a|code|em|b|sup|span)\b[^<>]*>/g, "");
    const line = at + 1;
    const place = { line, from: line, start: line, to: line, parent: open.at(-1)?.index };
    const symbol: SymbolFact = { name, qualified: name, kind: "heading", public: false, ...place };
    open.push({ level, index: symbols.push(symbol) - 1, symbol });
    if (underline) at++;
  }
  close(1, lines.length);
  return symbols;
}
