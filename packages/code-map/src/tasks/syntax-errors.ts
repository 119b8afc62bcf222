import { Source } from "../files/source.js";
import { extensionOf, languageOf, withBuiltIns } from "../languages/index.js";
import type { Language } from "../parse/language.js";

const MAX_ERRORS = 5;

async function allErrors(path: string, text: string, languages?: Language[]): Promise<string[]> {
  const grammar = languageOf(withBuiltIns(languages), path)?.grammars[extensionOf(path)];
  if (!grammar || !new Source(path, Buffer.from(text)).isParsable) return [];
  const { parseErrors } = await import("../parse/parser.js");
  return (await parseErrors(grammar(), text)) ?? [];
}

/** The first few places that do not parse, such as `line 3: missing )`. None for a language with no parser. */
export async function syntaxErrors(path: string, text: string, languages?: Language[]): Promise<string[]> {
  return (await allErrors(path, text, languages)).slice(0, MAX_ERRORS);
}

/** Only the errors that an edit brought in, since a grammar can trip over valid code that was there before. */
export async function newSyntaxErrors({
  path,
  before,
  after,
}: {
  path: string;
  before?: string | null;
  after: string;
}): Promise<string[]> {
  const errors = await allErrors(path, after);
  const withoutLine = (error: string): string => error.slice(error.indexOf(":"));
  const old = errors.length > 0 && before ? (await allErrors(path, before)).map(withoutLine) : [];
  const isNew = (error: string): boolean => {
    const index = old.indexOf(withoutLine(error));
    return index < 0 || old.splice(index, 1).length === 0;
  };
  return errors.filter(isNew).slice(0, MAX_ERRORS);
}
