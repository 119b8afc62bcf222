import picomatch from "picomatch";

const TEST_NAMES = [
  /[._-](tests?|test-d|cy|e2e)\.\w+$/,
  // In Go and Python a "spec" is a description of something, as in `pod_spec.go`.
  /[._-]spec\.(?!go$|py$|rs$)\w+$/,
  /(^|\/)test_[^/]*\.(py|rb|c|cc|cpp|sh|lua|R)$/,
  /(Tests?|[a-z0-9]IT)\.(java|kt|scala|groovy|cs|php|swift)$/,
  /[a-z0-9]Spec\.(kt|scala|groovy|swift)$/,
];
const PROSE_OR_DATA = /\.(mdx?|rst|txt|jsonc?|ya?ml|toml|xml)$/i;
const TEST_FOLDER =
  /(^|\/)(tests?|specs?|e2e|cypress|testdata|__(tests|mocks|snapshots|fixtures)__|(unit|integration)[-_]tests?)\//i;
const TEST_SUPPORT = /(^|\/)(conftest\.py|tests?\.\w+)$|\.snap$/;

/** Whether a file's name alone says that it holds tests. */
export function hasTestName(file: string): boolean {
  return TEST_NAMES.some((name) => name.test(file)) && !PROSE_OR_DATA.test(file);
}

/** Whether a path, relative to the project, is a test or belongs to one, as a helper or fixture does. */
export function isTestPath(file: string, { testPaths = [] }: { testPaths?: string[] } = {}): boolean {
  const name = file.replaceAll("\\", "/").replace(/^\.\//, "");
  if (name.split("/").includes("..")) return false;
  if (hasTestName(name) || TEST_FOLDER.test(name) || TEST_SUPPORT.test(name)) return true;
  const globs = testPaths.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  return globs.length > 0 && picomatch.isMatch(name, globs, { dot: true });
}
