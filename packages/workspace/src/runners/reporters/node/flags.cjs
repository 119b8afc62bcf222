// The runners that write a report of their own when a flag asks for it.
const { appendFileSync } = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { enterTests, request, startReport } = require("./shared.cjs");

/** `drops` is what ours would clash with, or what stops at the first failure. A value after it goes too. */
const RUNNERS = [
  {
    script: /\/vitest(\.mjs)?$/,
    commands: ["run", "watch", "related"],
    isNoRun: ([first]) => ["bench", "list", "init"].includes(first),
    drops: /^--(bail|outputFile(\.json)?)\b(?!\.)/,
    flags: (args) => [
      ...(args.some((word) => word.startsWith("--reporter")) ? [] : ["--reporter=default"]),
      ...["--reporter=json", `--outputFile.json=${startReport("jest.json")}`, "--bail=0"],
    ],
    select: (files) => ["--passWithNoTests", "--run", ...files],
  },
  {
    script: /\/jest(\.js)?$|\/(react-scripts|craco)\/(dist\/)?scripts\/test\.js$/,
    isNoRun: (args) => args.some((word) => /^--(listTests|showConfig|clearCache|init)$/.test(word)),
    drops: /^--outputFile\b/,
    switches: /^(-b|--bail)(=|$)/,
    flags() {
      hideFlagsFromTests();
      return ["--json", `--outputFile=${startReport("jest.json")}`, "--no-bail"];
    },
    select: (files) => ["--passWithNoTests", "--runTestsByPath", ...files],
  },
  {
    script: /\/ava\/(entrypoints\/)?cli\.m?js$/,
    switches: /^(--fail-fast|--verbose|-v|--tap|-t)$/,
    flags() {
      copyOutputTo(startReport("ava.tap"));
      return ["--tap", "--no-fail-fast"];
    },
    select: (files) => files,
  },
  {
    script: /\/tap\/(dist\/esm\/run\.mjs|bin\/run\.js)$/,
    commands: ["run"],
    isNoRun: ([first]) => /^(build|config|list|plugin|repl|replay|report|version)$/.test(first),
    drops: /^(-o|--output-file)\b/,
    switches: /^(-b|--bail)$/,
    flags: () => [`--output-file=${startReport("files.tap")}`, "--no-bail"],
    select: (files) => files.map((file) => path.relative(".", file)),
  },
  {
    script: /\/(@playwright\/test|playwright)\/cli\.js$/,
    commands: ["test"],
    isNoRun: (args) => args[0] !== "test" || args.includes("--list"),
    drops: /^--(reporter|max-failures)\b/,
    switches: /^-x$/,
    flags() {
      process.env.PLAYWRIGHT_JSON_OUTPUT_NAME = startReport("playwright.json");
      return ["--reporter=list,json", "--max-failures=1000000"];
    },
    select: (files) => ["--pass-with-no-tests", ...files.map((file) => file.replaceAll(/[^\w/]/g, "\\$&"))],
  },
];

/** jest may run tests in its own process, and they may parse its arguments. It has read them by the time it makes a context. */
function hideFlagsFromTests() {
  const given = [...process.argv];
  const { createContext } = vm;
  vm.createContext = (...args) => {
    [process.argv, vm.createContext] = [given, createContext];
    return createContext(...args);
  };
}

function copyOutputTo(file) {
  const { write } = process.stdout;
  process.stdout.write = function (...args) {
    appendFileSync(file, args[0]);
    return write.apply(this, args);
  };
}

function without(args, { drops, switches }) {
  const isValue = (word, before = "") =>
    !word.startsWith("-") &&
    !before.includes("=") &&
    (drops?.test(before) || (switches?.test(before) && /^\d+$/.test(word)));
  return args.filter((word, at) => !drops?.test(word) && !switches?.test(word) && !isValue(word, args[at - 1]));
}

/** The arguments with the wanted files in place of the command's own. A word after a flag may be its value, and stays. */
function narrowed(args, runner) {
  const isFilter = (word, at) =>
    !word.startsWith("-") && !/^-[^=]*$/.test(args[at - 1] ?? "") && !(at === 0 && runner.commands?.includes(word));
  const filters = args.filter(isFilter).map((word) => word.replace(/^\.\//, "").replace(/[*?[{(\\^].*/, ""));
  const files = request.only.filter(
    (file) =>
      file.startsWith(process.cwd() + path.sep) &&
      (filters.length === 0 || filters.some((part) => file.includes(part))),
  );
  if (files.length === 0) process.exit(0);
  // vitest refuses a flag that is given twice, in any spelling.
  const ours = runner.select(files);
  const nameOf = (word) => /^--(?:no-)?([^=]+)/.exec(word)?.[1].replaceAll("-", "").toLowerCase();
  const isOurs = (word) => nameOf(word) && ours.some((flag) => nameOf(flag) === nameOf(word));
  return [...args.filter((word, at) => !isFilter(word, at) && !isOurs(word)), ...ours];
}

/** Adds the flags if `script` is one of these runners, and tells whether it is. */
function askByFlags(script) {
  const runner = RUNNERS.find((candidate) => candidate.script.test(script));
  const given = process.argv.slice(2);
  if (!runner || runner.isNoRun?.(given) || given.includes("--version")) return Boolean(runner);
  const end = given.includes("--") ? given.indexOf("--") : given.length;
  const own = without(given.slice(0, end), runner);
  const args = request.only ? narrowed(own, runner) : own;
  const flags = runner.flags(own);
  process.argv.splice(2, end, ...args, ...flags);
  enterTests();
  // jest may run the tests in this very process.
  require("./loaded.cjs").noteLoaded({ compiledOnly: true });
  return true;
}

module.exports = { askByFlags };
