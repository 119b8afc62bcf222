// node:test takes reporters only as flags, which clash with the project's own and cannot pass through every wrapper.
// So this listens to the events that reporters get, in the process that runs the test file.
const { createHook } = require("node:async_hooks");
const { readFileSync } = require("node:fs");
const { noteLoaded } = require("./loaded.cjs");
const { enterTests, isWanted, openRows, request } = require("./shared.cjs");

const messageOf = (error) => String(error?.cause?.stack ?? error?.cause ?? error?.message ?? error);

function listen(events, rows, main) {
  const titles = [];
  events.on("test:start", ({ name, nesting }) => titles.splice(nesting, titles.length, name));
  const finished = (outcome) => (test) => {
    const { type, error } = test.details ?? {};
    const name = [...titles.slice(0, test.nesting), test.name].join(" > ");
    // With isolation off, one process runs every file.
    const file = process.execArgv.includes("--test") ? test.file : main;
    const status = test.skip || test.todo ? "skipped" : outcome;
    if (type !== "suite") rows.test({ file, name, status, message: error && messageOf(error) });
    else if (status === "failed" && error?.failureType !== "subtestsFailed") {
      rows.error({ file, message: `${name}: ${messageOf(error)}` });
    }
  };
  events.on("test:pass", finished("passed"));
  events.on("test:fail", finished("failed"));
}

/** The runner starts a Node process for every test file. For one that is not wanted, a quicker program will do. */
function skipOtherFiles() {
  const { prototype } = require("node:child_process").ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const isTestFile = options.envPairs?.some((pair) => pair.startsWith("NODE_TEST_CONTEXT="));
    const isSkipped = isTestFile && !isWanted(options.args.at(-1));
    return spawn.call(this, isSkipped ? { ...options, file: "/bin/sh", args: ["sh", "-c", ":"] } : options);
  };
}

function report(main) {
  const isChild = Boolean(process.env.NODE_TEST_CONTEXT);
  if (isChild && !isWanted(main)) process.exit(0);
  if (!isChild && request.only && process.execArgv.includes("--test") && process.platform !== "win32") skipOtherFiles();
  let rows;
  let crash;
  const begin = () => {
    if (rows) return rows;
    enterTests();
    noteLoaded();
    rows = openRows();
    rows.atExit.push((code) => {
      if (code && !rows.hasFailure()) rows.error({ file: main, message: String(crash?.stack ?? `exit code ${code}`) });
    });
    return rows;
  };
  if (isChild) begin();
  process.on("uncaughtExceptionMonitor", (error) => {
    crash ??= error;
    try {
      if (!rows && readFileSync(main, "utf8").includes("node:test")) begin();
    } catch {
      // There is no main script.
    }
  });

  let root;
  const hook = createHook({
    init(_id, type, _trigger, test) {
      if (type !== "Test") return;
      root ??= test;
      if (test === root) return;
      hook.disable();
      // A process that only starts one for each file leaves the reporting to those.
      if (test.constructor.name !== "FileTest" && root.reporter?.on) listen(root.reporter, begin(), main);
    },
  }).enable();
}

module.exports = { report };
