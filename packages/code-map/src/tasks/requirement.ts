import { hasTestName, isTestPath } from "@devflow/core/test-files";
import { estimateTokens } from "@devflow/core/tokens";
import type { Location } from "../common/types.js";
import { wordArgs } from "../files/ripgrep.js";
import type { Snapshot } from "../files/snapshot.js";
import { escapePattern } from "../languages/syntax.js";
import { symbolAt } from "../parse/facts.js";
import type { CodeMap } from "../queries/code-map.js";
import { declaredIn, likelyToDefine, normalizeSymbol } from "../queries/symbols.js";

/** A term that fits more places than this does not say where to look. */
const MAX_PLACES = 4;
const MAX_TERMS = 30;
const MAX_PARSED_FILES = 40;

const PATH = /[\p{L}\p{N}_@.-]*(?:\/[\p{L}\p{N}_@.[\]-]+)*\.\w{1,8}(?::\d+)?|[\w.-]+(?:\/[\w.-]+)+/gu;
const ROUTE_OR_FLAG = /(?<=^|[\s`"'(])(?:\/[\w{}:<>.-]*[\w}>])+|(?<![\w-])--[a-z][\w-]+/g;
const NAME = /(`?)([A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*)([(`]?)/g;
const MAX_WORD_LENGTH = 200;

/** The files, symbols, routes and flags that a requirement names, found with no model. */
export async function mapRequirement(map: CodeMap, text: string, budget = 400): Promise<Location[]> {
  const snapshot = map.snapshot();
  // Chinese and Japanese put no spaces around a name, yet a path may be in those scripts: both readings are tried.
  const words = `${text} ${text.replaceAll(/[^\0-\u024f]+/g, " ")}`
    .split(/\s+/)
    .filter((word) => word.length <= MAX_WORD_LENGTH)
    .join(" ");
  const found = [
    ...(await namedSymbols(snapshot, words)),
    ...(await namedFiles(snapshot, words)),
    ...(await namedRoutes(map, words)),
  ];
  const unique = new Map(found.map((location) => [`${location.file}:${location.line}`, location]));
  let left = budget;
  return [...unique.values()].filter(({ file, line, symbol = "" }) => {
    left -= estimateTokens(`${file}:${line} ${symbol}\n`);
    return left >= 0;
  });
}

const terms = (found: Iterable<string>): string[] => [...new Set(found)].slice(0, MAX_TERMS);

const isIllustration = (file: string): boolean => isTestPath(file) || /(^|\/)_?examples?\//.test(file);

/** Code before tests; nothing if the term is too common. */
function specificPlaces<T extends { file: string }>(places: T[]): T[] {
  const code = places.filter(({ file }) => !hasTestName(file));
  const best = code.length > 0 ? code : places;
  return best.length <= MAX_PLACES ? best : [];
}

async function namedFiles(snapshot: Snapshot, text: string): Promise<Location[]> {
  const paths = terms(text.replaceAll("\\", "/").match(PATH) ?? []);
  const files = paths.length > 0 ? await snapshot.allFiles() : [];
  const found: Location[] = [];
  for (const term of paths) {
    const [path = "", line] = term.replace(/^(\.{0,2}\/)+/, "").split(":");
    // A stack trace gives a longer path than ours, and people give a shorter one.
    const isMeant = (file: string): boolean =>
      `/${file}`.endsWith(`/${path}`) || (file.includes("/") && path.endsWith(`/${file}`));
    const meant = files.includes(path) ? [path] : files.filter(isMeant);
    for (const { file } of specificPlaces(
      meant.filter((name) => snapshot.allows(name)).map((name) => ({ file: name })),
    )) {
      const parsed = line ? await snapshot.parsed(file) : undefined;
      found.push(
        line
          ? { file, line: Number(line), symbol: parsed && symbolAt(parsed.facts, Number(line))?.qualified }
          : { file },
      );
    }
  }
  return found;
}

async function namedSymbols(snapshot: Snapshot, text: string): Promise<Location[]> {
  const looksLikeCode = ([whole, before, name = "", after]: RegExpExecArray, index: number): boolean => {
    const midSentence = /[\p{L},] $/u.test(text.slice(Math.max(0, index - 2), index));
    return (
      name.length > 2 &&
      (Boolean(before) ||
        after === "(" ||
        /[a-z0-9][A-Z]|_|\w[.:#]+\w/.test(whole) ||
        (midSentence && /^[A-Z][a-z]/.test(name)))
    );
  };
  const names = terms(
    [...text.matchAll(NAME)]
      .filter((match) => looksLikeCode(match, match.index))
      .map((match) => normalizeSymbol(match[2] ?? "")),
  );
  const found: Location[] = [];
  for (const qualified of names.filter((name) => !snapshot.isCode(name) && !/\.(json|md|ya?ml|toml)$/.test(name))) {
    const name = qualified.slice(qualified.lastIndexOf(".") + 1);
    const files = await filesLikelyToDefine(snapshot, name);
    const declared = declaredIn(await snapshot.parseAll(files), (symbol) => symbol.name === name);
    const exact = declared.filter(({ symbol }) =>
      `.${symbol.qualified}`.toLowerCase().endsWith(`.${qualified.toLowerCase()}`),
    );
    const likely = exact.length > 0 ? exact : declared;
    const main = likely.filter(({ symbol }) => symbol.kind !== "field");
    found.push(
      ...specificPlaces(
        (main.length > 0 ? main : likely).map(({ in: { file }, symbol }) => ({
          file,
          line: symbol.line,
          symbol: symbol.qualified,
        })),
      ),
    );
  }
  return found;
}

async function filesLikelyToDefine(snapshot: Snapshot, name: string): Promise<string[]> {
  const files = await snapshot.filesMatching(wordArgs([name]));
  const likely = files.length > MAX_PARSED_FILES ? await likelyToDefine(snapshot, name, files) : files;
  return likely.length <= MAX_PARSED_FILES ? likely : [];
}

async function namedRoutes(map: CodeMap, text: string): Promise<Location[]> {
  const snapshot = map.snapshot();
  const found: Location[] = [];
  for (const term of terms(text.match(ROUTE_OR_FLAG) ?? [])) {
    // `/orders/42` and `/orders/{id}` both mean the route `/orders/:id`.
    const parts = term.split("/").map((part) => (/^[{:<\d]/.test(part) ? "[^/\"'`]+" : escapePattern(part)));
    // A router may be mounted under the start of the path.
    for (const pattern of [parts, ["", ...parts.slice(2)]].filter((candidate) =>
      candidate.some((part) => /^[\w-]/.test(part)),
    )) {
      const { hits } = await map.search(`["'\` ]${pattern.join("/")}/?["'\` ]`);
      // A route or flag that only tests and examples hold is the requirement's own example.
      const places = specificPlaces(hits.filter(({ file }) => snapshot.isCode(file) && !isIllustration(file)));
      found.push(...places.map(({ file, line, symbol }) => ({ file, line, symbol })));
      if (places.length > 0) break;
    }
  }
  return found;
}
