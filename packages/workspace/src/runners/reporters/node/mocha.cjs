// Mocha takes one reporter, and that is the project's. This listens to the same events beside it.
const { noteLoaded } = require("./loaded.cjs");
const { enterTests, isWanted, openRows, request } = require("./shared.cjs");

const messageOf = (error) => String(error?.stack?.includes(error.message) ? error.stack : (error?.message ?? error));

/** In parallel, single tests cannot be chosen, so their times are not told. */
function listen(runner, rows, { parallel }) {
  const finished = (status) => (test, error) => {
    const name = test.titlePath().join(" > ");
    const file = test.file ?? test.parent?.file;
    if (test.type === "hook") rows.error({ file, message: `${name}: ${messageOf(error)}` });
    else
      rows.test({ file, name, status, message: error && messageOf(error), ms: parallel ? undefined : test.duration });
  };
  runner.on("pass", finished("passed")).on("fail", finished("failed")).on("pending", finished("skipped"));
}

function keepNamed(suite, names) {
  suite.tests = suite.tests.filter((test) => names.has(test.titlePath().join(" > ")));
  for (const inner of suite.suites) keepNamed(inner, names);
}

function report(main) {
  process.argv = [...process.argv.filter((word) => !/^(-b|--bail)$/.test(word)), "--no-bail"];
  const { prototype } = require(require.resolve("mocha", { paths: [main] }));
  const { loadFilesAsync, run } = prototype;
  let rows;
  const begin = (mocha) => {
    if (rows) return;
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
    if (request.names) keepNamed(this.suite, new Set(request.names));
    const runner = run.apply(this, args);
    listen(runner, rows, this.options);
    return runner;
  };
}

module.exports = { report };
