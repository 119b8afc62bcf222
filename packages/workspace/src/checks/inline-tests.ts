/** Rust keeps its unit tests beside the code. */
export const hasInlineTests = (file: string): boolean => file.endsWith(".rs");

/** As rustfmt lays them out: the module ends at the first brace as far in as its attribute. */
const TEST_MODULE =
  /^([ \t]*)#\[cfg\((?:test|all\(test,.*\))\)\]\s*(?:#\[.*\]\s*)*(?:pub(?:\(\w+\))? )?mod \w+(?:;| \{\}| \{\r?\n[\s\S]*?^\1\})/gm;

/** A Rust file without its test modules and blank lines. */
export function withoutInlineTests(text: string): string {
  return text
    .replaceAll(TEST_MODULE, "")
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .join("\n");
}

/** A test, or an item for tests, that stands outside any module. */
const TEST_ITEM =
  /^(?:#\[.*\]\r?\n){0,5}?#\[(?:(?:\w+::)?test\b.*|cfg\(test\))\]\s*(?:#\[.*\]\s*)*(?:.*[;}]$|.*\r?\n[\s\S]*?^[}\])];?$)/;
const TEST_CODE = new RegExp(`${TEST_MODULE.source}|${TEST_ITEM.source}`, "gm");

/** The test modules and loose tests of a Rust file, each with the line on which it starts. */
export function inlineTestsOf(text: string): { line: number; text: string }[] {
  return [...text.matchAll(TEST_CODE)].map((match) => ({
    line: text.slice(0, match.index).split("\n").length,
    text: match[0],
  }));
}
