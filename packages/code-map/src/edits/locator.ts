import path from "node:path";
import { relativePath } from "@devflow/core/paths";
import type { Language } from "../parse/language.js";
import type { CodeMap } from "../queries/code-map.js";
import type { SeenLines } from "../tools/seen.js";
import { type Rename, renameSites } from "./rename-sites.js";
import { type SymbolRange, symbolRanges } from "./symbol-range.js";

type Sites = Omit<Rename, "sites"> & { sites: (Rename["sites"][number] & { path: string })[] };

/** What `@devflow/batch-edit` takes as its `locator`. */
interface EditLocator {
  symbolLines(file: string, text: string, symbol: string): Promise<SymbolRange>;
  renameSites(file: string, symbol: string, newName: string): Promise<Sites>;
  isAsRead?(file: string, text: string, from: number, to: number): boolean;
}

/** Finds the places that edits name. Line numbers need `seen`, which must belong to one conversation. */
export function editLocator(
  map: CodeMap,
  { languages, seen }: { languages?: Language[] | undefined; seen?: SeenLines | undefined } = {},
): EditLocator {
  const nameOf = (file: string): string => relativePath(map.root, file);
  // A batch asks for all the symbols of one file in a row.
  let last: { file: string; text: string; ranges: ReturnType<typeof symbolRanges> } | undefined;
  return {
    async symbolLines(file, text, symbol): Promise<SymbolRange> {
      if (last?.file !== file || last.text !== text)
        last = { file, text, ranges: symbolRanges(nameOf(file), text, languages) };
      return (await last.ranges)(symbol);
    },
    async renameSites(file, symbol, newName): Promise<Sites> {
      const rename = await renameSites(map, `${nameOf(file)}#${symbol}`, newName);
      return { ...rename, sites: rename.sites.map((site) => ({ ...site, path: path.join(map.root, site.file) })) };
    },
    ...(seen && { isAsRead: (file, text, from, to) => seen.isCurrent(nameOf(file), text, from, to) }),
  };
}
