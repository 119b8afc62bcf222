import path from "node:path";
import type { Language } from "../parse/language.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { javascript } from "./javascript.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

/** The caller's languages come first, so one of them can take over an extension. */
export function withBuiltIns(languages: Language[] = []): Language[] {
  return [...languages, javascript, python, go, rust, java];
}

export const extensionOf = (file: string): string => path.extname(file).toLowerCase();

export function languageOf(languages: Language[], file: string): Language | undefined {
  const extension = extensionOf(file);
  return languages.find(({ grammars }) => extension in grammars);
}
