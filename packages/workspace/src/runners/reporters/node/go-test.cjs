// Runs `go test` with -json, reports its events, and prints what it would have printed.
const { spawnSync } = require("node:child_process");
const { readdirSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { runWithEvents } = require("./json-events.cjs");
const { openRows, request } = require("./shared.cjs");

const STATUSES = { pass: "passed", fail: "failed", skip: "skipped" };
const given = process.argv.slice(3).filter((word) => !/^--?failfast$/.test(word));
const has = (flag) => given.some((word) => word.replace(/^--?/, "") === flag);

function narrowed() {
  const files = request.only.filter((file) => file.endsWith(".go") && file.startsWith(process.cwd() + path.sep));
  if (files.length === 0) process.exit(0);
  const folders = [...new Set(files.map((file) => `./${path.relative(".", path.dirname(file))}`))];
  return given.flatMap((word) => (word === "./..." ? folders : word));
}

/** For each package, its test files and the functions in them. */
function testFilesOf(packages) {
  const { stdout } = spawnSync("go", ["list", "-e", "-f", "{{.ImportPath}}\t{{.Dir}}", ...packages], {
    encoding: "utf8",
  });
  const rows = stdout.split("\n").map((row) => row.split("\t"));
  const filesIn = (dir) =>
    readdirSync(dir)
      .filter((name) => name.endsWith("_test.go"))
      .map((name) => ({ file: path.join(dir, name), text: readFileSync(path.join(dir, name), "utf8") }));
  return new Map(rows.filter(([, dir]) => dir).map(([name, dir]) => [name, filesIn(dir)]));
}

const rows = openRows();
/** By package, then by test; a package's own events have no test. */
const packages = new Map();

function onEvent({ Action, Package, ImportPath, Test = "", Output }, line) {
  if (has("json")) console.log(line);
  const name = Package ?? ImportPath.replace(/(_test)?( \[.*)?$/, "");
  if (!packages.has(name)) packages.set(name, new Map());
  const tests = packages.get(name);
  if (!tests.has(Test)) tests.set(Test, { output: "" });
  const test = tests.get(Test);
  const print = (text) => has("json") || process.stdout.write(text);
  if (Output !== undefined) {
    if (has("v") || (!Test && Output !== "PASS\n")) print(Output);
    if (!Output.startsWith("=== ")) test.output += Output;
  }
  // With -count, one failure is enough.
  if (test.status !== "failed") test.status = STATUSES[Action] ?? test.status;
  if (Action === "fail" && Test && !has("v")) print(test.output);
}

rows.atExit.push(() => {
  const sources = packages.size > 0 && testFilesOf([...packages.keys()]);
  for (const [name, tests] of packages) {
    const files = sources.get(name) ?? [];
    const own = tests.get("");
    tests.delete("");
    // A test with no end was cut off by a panic or a time limit.
    for (const [title, { status = own?.status === "failed" ? "failed" : undefined, output }] of tests) {
      const file = files.find(({ text }) => text.includes(`func ${title.split("/")[0]}(`))?.file;
      const message = output.replaceAll(/^\s*--- .*\n/gm, "") || own?.output;
      if (status) rows.test({ file, name: file ? title : `${name} > ${title}`, status, message });
    }
    const isExplained = [...tests.values()].some(({ status }) => status !== "passed" && status !== "skipped");
    if (own?.status === "failed" && !isExplained)
      for (const { file } of files) rows.error({ file, message: own.output });
  }
});

runWithEvents("go", ["test", "-json", ...(request.only ? narrowed() : given)], {}, onEvent);
