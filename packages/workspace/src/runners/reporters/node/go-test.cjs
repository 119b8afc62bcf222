// Runs `go test` with -json, reports its events, and prints what it would have printed.
const { existsSync, readdirSync, readFileSync } = require("node:fs");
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

const distanceTo = (dir) => path.relative(".", dir).length;
const modules = request.goModules
  .filter(existsSync)
  .map((file) => ({ dir: path.dirname(file), name: /^module\s+"?([^\s"]+)/m.exec(readFileSync(file, "utf8"))?.[1] }));

/** A package's test files, with their text. Asking `go list` would take as long as many a test run. */
function testFilesOf(name) {
  const dir = modules
    .filter((module) => `${name}/`.startsWith(`${module.name}/`))
    // A copy of a module, as in a fixture, is not the one that the command stands in.
    .sort((a, b) => b.name.length - a.name.length || distanceTo(a.dir) - distanceTo(b.dir))
    .map((module) => path.join(module.dir, name.slice(module.name.length)))
    .find(existsSync);
  return (dir ? readdirSync(dir) : [])
    .filter((file) => file.endsWith("_test.go"))
    .map((file) => ({ file: path.join(dir, file), text: readFileSync(path.join(dir, file), "utf8") }));
}

const rows = openRows();
/** By package, then by test; a package's own events have no test. */
const packages = new Map();

function onEvent({ Action, Package, ImportPath, Test = "", Output, Elapsed }, line) {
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
  // A test's time holds that of its subtests.
  if (Elapsed !== undefined && !Test.includes("/")) test.ms = Elapsed * 1000;
  // With -count, one failure is enough.
  if (test.status !== "failed") test.status = STATUSES[Action] ?? test.status;
  if (Action === "fail" && Test && !has("v")) print(test.output);
}

rows.atExit.push(() => {
  for (const [name, tests] of packages) {
    const files = testFilesOf(name);
    const own = tests.get("");
    tests.delete("");
    // A test with no end was cut off by a panic or a time limit.
    for (const [title, { status = own?.status === "failed" ? "failed" : undefined, output, ms }] of tests) {
      const file = files.find(({ text }) => text.includes(`func ${title.split("/")[0]}(`))?.file;
      const message = output.replaceAll(/^\s*--- .*\n/gm, "") || own?.output;
      if (status) rows.test({ file, name: file ? title : `${name} > ${title}`, status, message, ms });
    }
    const isExplained = [...tests.values()].some(({ status }) => status !== "passed" && status !== "skipped");
    if (own?.status === "failed" && !isExplained)
      for (const { file } of files) rows.error({ file, message: own.output });
  }
});

const titles = request.names && new Set(request.names.map((name) => name.split("/")[0]));
const flags = [...(request.skipsVet ? ["-vet=off"] : []), ...(titles ? [`-run=^(${[...titles].join("|")})$`] : [])];
runWithEvents("go", ["test", "-json", ...flags, ...(request.only ? narrowed() : given)], {}, onEvent);
