import picomatch from "picomatch";
import type { WorkspaceConfig } from "../environment/settings.js";

const TEST_FOLDER =
  /(^|\/)(tests?|specs?|e2e|cypress|testdata|__(tests|mocks|snapshots|fixtures)__|(unit|integration)[-_]tests?)\//i;
const TEST_FILE =
  /(^|\/)(test_[^/]*\.py|conftest\.py|tests?\.\w+|[^/]*[._-](test|spec|test-d|cy|e2e)\.\w+|[^/]*[a-z]Tests?\.(java|kt|cs|swift|php))$/;

/** Whether a path, relative to the project, is a test or belongs to one. */
export function isTestPath(file: string, config: Pick<WorkspaceConfig, "testPaths">): boolean {
  const name = file.replaceAll("\\", "/").replace(/^\.\//, "");
  if (name.split("/").includes("..")) return false;
  const globs = (config.testPaths ?? []).flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  return TEST_FOLDER.test(name) || TEST_FILE.test(name) || picomatch(globs, { dot: true })(name);
}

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
