const { appendFileSync, readFileSync } = require("node:fs");
const path = require("node:path");

const home = path.dirname(__dirname);
const shims = path.join(home, "bin");
/** A `ReportRequest`, with whole paths. */
const request = JSON.parse(readFileSync(path.join(home, "request.json"), "utf8"));
const processName = `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** A report's path. The file is made at once: if it stays empty, the runner died. */
function startReport(suffix) {
  const file = path.join(home, "out", `${processName}.${suffix}`);
  appendFileSync(file, "");
  return file;
}

/** Rows are written as the process ends, when no test has `fs` or `JSON` mocked. */
function openRows() {
  const file = startReport("jsonl");
  const rows = [];
  process.on("exit", (code) => {
    for (const listener of report.atExit) listener(code);
    appendFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  });
  const report = {
    atExit: [],
    hasFailure: () => rows.some((row) => row.error || row.test.status === "failed"),
    test: (test) => rows.push({ test }),
    error: (error) => rows.push({ error }),
  };
  return report;
}

/** From here on, a runner that starts is some test's own business, and is not reported. */
function enterTests() {
  process.env.DEVFLOW_IN_TESTS = "1";
  const entries = process.env.PATH?.split(path.delimiter);
  if (entries) process.env.PATH = entries.filter((entry) => !entry.startsWith(shims)).join(path.delimiter);
}

const isWanted = (file) => !request.only || request.only.includes(path.resolve(file));

module.exports = { enterTests, home, isWanted, openRows, processName, request, shims, startReport };
