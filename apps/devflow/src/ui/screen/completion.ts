import {
  type AutocompleteItem,
  type AutocompleteProvider,
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  fuzzyFilter,
  type SlashCommand,
} from "@earendil-works/pi-tui";
import { plainText } from "../terminal.js";

export interface Completions {
  commands: SlashCommand[];
  files(): Promise<string[]>;
}

const MOST_FILES = 50;
const MENTION = /(?<=^|\s)@(?:"[^"]*|[^\s"]*)$/;

const itemOf = (name: string): AutocompleteItem => ({
  label: name,
  value: /\s/.test(name) ? `@"${name}"` : `@${name}`,
});

/** Completes `/command` and `@file`. The library's own file search needs `fd`, so the names come from the chat. */
export function completer({ commands, files }: Completions): AutocompleteProvider {
  const library = new CombinedAutocompleteProvider(commands, process.cwd());
  let names: Promise<string[]> | undefined;
  let listedAt = 0;
  const list = (): Promise<string[]> => {
    // Once for each mention, more or less, and not for each key.
    if (!names || Date.now() - listedAt > 3000) names = files().catch(() => []);
    listedAt = Date.now();
    return names;
  };
  return {
    async getSuggestions(lines, row, column, options): Promise<AutocompleteSuggestions | null> {
      const before = lines[row]?.slice(0, column) ?? "";
      const prefix = MENTION.exec(before)?.[0];
      if (prefix === undefined)
        return /^\/\w*$/.test(before) ? library.getSuggestions(lines, row, column, { ...options, force: false }) : null;
      const found = fuzzyFilter(await list(), prefix.replace(/^@"?/, ""), String).slice(0, MOST_FILES);
      return { prefix, items: found.filter((name) => name === plainText(name)).map(itemOf) };
    },
    applyCompletion(lines, cursorLine, cursorCol, item, prefix): ReturnType<AutocompleteProvider["applyCompletion"]> {
      // Keys that arrive in one burst can outrun the list.
      const isCurrent = lines[cursorLine]?.slice(0, cursorCol).endsWith(prefix);
      return isCurrent
        ? library.applyCompletion(lines, cursorLine, cursorCol, item, prefix)
        : { lines, cursorLine, cursorCol };
    },
  };
}
