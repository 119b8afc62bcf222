// Mocha takes one reporter, and that is the project's. This listens to the same events beside it.
const { noteLoaded } = require("./loaded.cjs");
const { enterTests, isWanted, openRows, request } = require("./shared.cjs");

const messageOf = (error) => String(error?.stack?.includes(error.message) ? error.stack : (error?.message ?? error));

/** Mocha 3 has no `titlePath`. */
const titlesOf = (node) => node.titlePath?.() ?? (node.root ? [] : [...titlesOf(node.parent), node.title]);

/** Where single tests cannot be chosen, their times are not told. */
function listen(runner, rows, canChoose) {
  const finished = (status) => (test, error) => {
    const name = titlesOf(test).join(" > ");
    const file = test.file ?? test.parent?.file;
    if (test.type === "hook") rows.error({ file, message: `${name}: ${messageOf(error)}` });
    else
      rows.test({ file, name, status, message: error && messageOf(error), ms: canChoose ? test.duration : undefined });
  };
  runner.on("pass", finished("passed")).on("fail", finished("failed")).on("pending", finished("skipped"));
}

function keepNamed(suite, names) {
  suite.tests = suite.tests.filter((test) => names.has(titlesOf(test).join(" > ")));
  for (const inner of suite.suites) keepNamed(inner, names);
}

function report(main) {
  const { prototype } = require(require.resolve("mocha", { paths: [main] }));
  const given = process.argv;
  process.argv = given.filter((word) => !/^(-b|--bail)$/.test(word));
  // Before version 6, which added `version`, Mocha refuses this flag.
  if (prototype.version) process.argv.push("--no-bail");
  const { loadFilesAsync, run } = prototype;
  let rows;
  const begin = (mocha) => {
    if (rows) return;
    // Tests may parse the arguments.
    process.argv = given;
    enterTests();
    noteLoaded();
    rows = openRows();
    mocha.files = mocha.files.filter(isWanted);
  };

  prototype.loadFilesAsync = async function (...args) {
    begin(this);
    let file;
    this.suite.on("pre-require", (_context, name) => (file = name));
    try {
      return await loadFilesAsync.apply(this, args);
    } catch (error) {
      rows.error({ file, message: messageOf(error) });
      throw error;
    }
  };
  prototype.run = function (...args) {
    // A project may test Mocha plugins with instances of its own.
    prototype.run = run;
    prototype.loadFilesAsync = loadFilesAsync;
    begin(this);
    if (!prototype.version) this.bail(false);
    if (request.names) keepNamed(this.suite, new Set(request.names));
    const runner = run.apply(this, args);
    // Without `loadFilesAsync`, the tests were not yet loaded when `keepNamed` ran.
    listen(runner, rows, Boolean(loadFilesAsync) && !this.options.parallel);
    return runner;
  };
}

module.exports = { report };
