// Loaded into every Node process of a check. It recognises a test runner by its main script, and asks it for a report.
const { existsSync, realpathSync } = require("node:fs");
const path = require("node:path");
const { isMainThread } = require("node:worker_threads");

const LINTER =
  /\/node_modules\/(eslint|xo|standard|semistandard|prettier|@biomejs\/biome|oxlint|stylelint|tslint|jshint|tsd|publint|knip|markdownlint-cli2?)\//;

function start() {
  const { home, request, shims } = require("./shared.cjs");
  if (process.argv[1]?.startsWith(home)) return;
  if (process.env.DEVFLOW_IN_TESTS) return require("./loaded.cjs").noteLoaded();
  if (!isMainThread) return;
  const shim = path.join(shims, "node");
  if (process.env.PATH && !process.env.PATH.includes(shim)) {
    process.env.PATH = `${shim}${path.delimiter}${process.env.PATH}`;
  }

  const [, given = ""] = process.argv;
  const main = existsSync(given) ? realpathSync(given) : given;
  const script = main.replaceAll("\\", "/");
  const checksTypes = /\/bin\/(vue-)?tsc(\.js)?$/.test(script) && process.argv.includes("--noEmit");
  if (request.testsOnly && (LINTER.test(script) || checksTypes)) process.exit(0);

  if (/\/_?mocha(\.c?js)?$|\/mocha\/lib\/cli\/cli\.c?js$/.test(script)) require("./mocha.cjs").report(main);
  else if (require("./flags.cjs").askByFlags(script)) return;
  else if (process.env.NODE_TEST_CONTEXT || !script.includes("/node_modules/")) require("./node-test.cjs").report(main);
}

try {
  start();
} catch {
  // The check still runs, and gives no report.
}
