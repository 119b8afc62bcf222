import { readFileSync } from "node:fs";
import path from "node:path";
import { isTestPath } from "@devflow/core/test-files";

/** The words of a path or a class name, without those that only say "test". */
const wordsOf = (name: string): string[] =>
  name.split(/[/\\.+]|^test-|(?<=\/)test-/).filter((word) => word && !/^(tests?|spec|__tests__)$/.test(word));

/** Finds the file of a test whose report gives only its class, a part of its path, or its title. */
export function testLocator(root: string, files: string[]): (owner: string, title: string) => string | undefined {
  const tests = files.filter((file) => isTestPath(file));
  const byLastWord = new Map<string | undefined, { file: string; words: string[] }[]>();
  for (const file of tests) {
    const words = wordsOf(file.replace(/\.\w+$/, ""));
    byLastWord.set(words.at(-1), [...(byLastWord.get(words.at(-1)) ?? []), { file, words }]);
  }
  const texts = new Map<string, string>();
  const holds = (file: string, text: string): boolean => {
    try {
      if (!texts.has(file)) texts.set(file, readFileSync(path.join(root, file), "utf8"));
    } catch {
      texts.set(file, "");
    }
    return texts.get(file)?.includes(text) ?? false;
  };
  const find = (owner: string, title: string): string | undefined => {
    const exact = files.filter((file) => `/${file}`.endsWith(`/${owner}`));
    const words = wordsOf(owner.replace(/[$+].*/, ""));
    const named = words.length > 0 ? (byLastWord.get(words.at(-1)) ?? []) : [];
    const fitting = named.filter((test) => `/${test.words.join("/")}`.endsWith(`/${words.join("/")}`));
    const candidates = exact.length > 0 ? exact : (fitting.length > 0 ? fitting : named).map(({ file }) => file);
    if (candidates.length === 1) return candidates[0];
    if (candidates.length > 1) return candidates.find((file) => holds(file, title)) ?? candidates[0];
    const quoted = ['"', "'", "`"].map((mark) => `${mark}${title}${mark}`);
    const signs = owner ? [`class ${words.at(-1)}`] : quoted;
    return tests.find((file) => signs.some((sign) => holds(file, sign)));
  };
  const found = new Map<string, string | undefined>();
  return (owner, title) => {
    const key = owner || title;
    if (!found.has(key)) found.set(key, find(owner, title));
    return found.get(key);
  };
}
