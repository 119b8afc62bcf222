// The diff that a review of old tests reads.
import type { CodeMap } from "@devflow/code-map";
import parseDiff from "parse-diff";

/** A shorter test costs little more than its address. */
const SHORT_TEST_LINES = 8;
/** Git matches a few blank lines and brackets of a new test with an old one's. */
const NEW_SHARE = 0.9;

type Span = { from: number; to: number };

async function newTests(map: CodeMap, file: string, changes: parseDiff.Change[]): Promise<Span[]> {
  const added = new Set(changes.flatMap((change) => (change.type === "add" ? change.ln : [])));
  const removed = changes.flatMap(({ type, content }) => (type === "del" ? content : [])).join("\n");
  const { symbols = [] } = await map.outline(file).catch(() => ({ symbols: [] }));
  return symbols.filter(({ kind, symbol, from, to }) => {
    const name = kind === "test" ? symbol : (symbol.split(".").at(-1) ?? "");
    if ((kind !== "test" && !/^test/i.test(name)) || to - from < SHORT_TEST_LINES || removed.includes(name))
      return false;
    const lines = Array.from({ length: to - from + 1 }, (_, at) => from + at);
    return added.has(from) && lines.filter((line) => added.has(line)).length >= lines.length * NEW_SHARE;
  });
}

/** Every changed line stays, but for the bodies of new tests: they have passed, and cannot weaken an old one. */
export async function withoutNewTests(map: CodeMap, diff: string): Promise<string> {
  const lines = diff.split("\n");
  const hidden = new Map<string, Span[]>();
  for (const { to, deleted, chunks } of parseDiff(diff)) {
    const changes = chunks.flatMap((chunk) => chunk.changes);
    if (to && !deleted) hidden.set(to, await newTests(map, to, changes));
  }
  let [spans, line, isInHunk] = [[] as Span[], 0, false];
  const kept = lines.flatMap((text) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1];
    if (start) [line, isInHunk] = [Number(start) - 1, true];
    if (text.startsWith("diff --git ")) [spans, isInHunk] = [[], false];
    if (!isInHunk && text.startsWith("+++ b/")) spans = hidden.get(text.slice("+++ b/".length)) ?? [];
    if (!isInHunk || !/^[+ ]/.test(text)) return text;
    line++;
    const span = text.startsWith("+") ? spans.find(({ from, to }) => from <= line && line <= to) : undefined;
    if (!span) return text;
    return line === span.from ? [text, `+[a new test, to line ${span.to}]`] : [];
  });
  return kept.join("\n");
}
