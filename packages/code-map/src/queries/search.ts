import { codeOf, inputError } from "@devflow/core/errors";
import type { Hit, Matches } from "../common/types.js";
import { type MatchedLine, matchLines } from "../files/ripgrep.js";
import { filesIn, isGlob, type Scope, scopeOf } from "../files/scope.js";
import { enclosing, type Snapshot } from "../files/snapshot.js";
import { excerpt } from "../files/source.js";
import { symbolAt } from "../parse/facts.js";

const MAX_PATTERN_LENGTH = 2000;
/** With more hits than any budget could show in full, their files are not parsed just to name the symbols. */
const MAX_HITS_WITH_SYMBOLS = 300;
const LONG_LINE = 500;
const MINIFIABLE = /\.([cm]?js|css|html?|svg)$/i;

export async function searchText(snapshot: Snapshot, pattern: string, path?: string): Promise<Matches> {
  if (!pattern || pattern.length > MAX_PATTERN_LENGTH || /[\0\n]/.test(pattern)) {
    throw inputError("bad-pattern", `A search pattern is one line of 1 to ${MAX_PATTERN_LENGTH} characters.`);
  }
  const scope = await scopeOf(snapshot, path);
  const scan = (...flags: string[]): Promise<MatchedLine[]> =>
    visibleLines(snapshot, scope, ["--smart-case", ...flags, `--regexp=${pattern}`]);
  let lines = await scan("--engine=auto").catch((error: unknown) => {
    if (codeOf(error) === "bad-pattern") return [];
    throw error;
  });
  const literal = lines.length === 0 && /[\\^$*+?()[\]{}|]/.test(pattern);
  if (literal) lines = await scan("--fixed-strings");
  // An empty answer would cost a round to check.
  const anyCase = lines.length === 0 && !literal && pattern !== pattern.toLowerCase();
  if (anyCase) lines = await scan("--ignore-case");
  const focus = literal ? pattern : /[\p{L}\p{N}_]{3,}/u.exec(pattern.replaceAll(/\\./g, " "))?.[0];
  const hits: Hit[] = lines.map(({ file, line, text }) => ({ file, line, text: excerpt(text, focus) }));
  for (const hit of hits.length <= MAX_HITS_WITH_SYMBOLS ? hits : []) {
    // ripgrep cuts a long line at its start, wherever the match is.
    const whole = hit.text.endsWith("…") ? snapshot.source(hit.file)?.line(hit.line) : undefined;
    if (whole) hit.text = excerpt(whole, focus);
    const symbols = (await snapshot.symbols(hit.file)) ?? [];
    Object.assign(hit, enclosing(symbolAt({ symbols }, hit.line)));
  }
  return { hits, literal, ...(anyCase && { anyCase }) };
}

async function visibleLines(snapshot: Snapshot, { within, includes }: Scope, args: string[]): Promise<MatchedLine[]> {
  const lines = await matchLines(snapshot.scan(within), args);
  const suspects = new Set(
    lines.filter(({ file, text }) => text.length > LONG_LINE && MINIFIABLE.test(file)).map(({ file }) => file),
  );
  const visible = (file: string): boolean =>
    includes(file) &&
    snapshot.allows(file) &&
    (file === within || !suspects.has(file) || !snapshot.source(file)?.isMinified);
  const shown = new Set([...new Set(lines.map(({ file }) => file))].filter(visible));
  return lines.filter(({ file }) => shown.has(file));
}

/** `pattern` is a folder, a glob, or part of a path in any letter case. */
export async function searchFiles(snapshot: Snapshot, pattern: string, path?: string): Promise<string[]> {
  const scope = await scopeOf(snapshot, path);
  const joined =
    path && snapshot.kindOf(path) === "folder"
      ? `${path}/${pattern.includes("/") || !isGlob(pattern) ? "" : "**/"}${pattern}`
      : pattern;
  const target = [joined, pattern].find((candidate) => snapshot.kindOf(candidate));
  if (target === undefined && !isGlob(pattern)) {
    return (await filesIn(snapshot, scope)).filter((file) => file.toLowerCase().includes(pattern.toLowerCase()));
  }
  const fromRoot = pattern.startsWith(`${scope.within}/`);
  return (await filesIn(snapshot, await scopeOf(snapshot, target ?? (fromRoot ? pattern : joined)))).filter(
    scope.includes,
  );
}
