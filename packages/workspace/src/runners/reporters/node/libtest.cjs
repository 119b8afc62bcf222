// Cargo starts each test program through this. Rust's harness has JSON output, but only behind a nightly switch; set
// here, the switch does not reach the compiler.
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { runWithEvents } = require("./json-events.cjs");
const { openRows } = require("./shared.cjs");

const STATUSES = { ok: "passed", failed: "failed", ignored: "skipped" };
/** The heading of a panic numbers its thread anew in each run. A backtrace may follow the assertion. */
const AROUND_PANIC = /^thread '.*' (\(\d+\) )?panicked at .*:$|^stack backtrace:[\s\S]*/gm;
const [program, ...args] = process.argv.slice(2);
const sourceList = `${program}.d`;

/** The crate's source files, its root first. Cargo lists them from the workspace's folder. */
function sources() {
  const [rule] = readFileSync(sourceList, "utf8").split("\n");
  const names = rule.slice(rule.indexOf(": ") + 2).split(/(?<!\\) /);
  const files = names.map((name) => name.replaceAll("\\ ", " "));
  let base = process.cwd();
  while (!existsSync(path.resolve(base, files[0])) && base !== path.dirname(base)) base = path.dirname(base);
  return files.map((file) => path.resolve(base, file));
}

/** The file of the deepest module in a test's path. */
function fileOf(name, files) {
  for (let modules = name.split("::").slice(0, -1); modules.length > 0; modules = modules.slice(0, -1)) {
    const stem = path.join(path.dirname(files[0]), ...modules);
    const file = [`${stem}.rs`, path.join(stem, "mod.rs")].find((candidate) => files.includes(candidate));
    if (file) return file;
  }
  return files[0];
}

const hasHarness = existsSync(sourceList) && readFileSync(program).includes("RUST_TEST_THREADS");
if (!hasHarness || args.some((word) => /^--(format|list)/.test(word))) {
  runWithEvents(program, args, {}, (_event, line) => console.log(line));
} else {
  const files = sources();
  const rows = openRows();
  runWithEvents(program, ["-Zunstable-options", "--format=json", ...args], { RUSTC_BOOTSTRAP: "1" }, (event) => {
    const { type, name, stdout = "", message = stdout } = event;
    const status = STATUSES[event.event];
    if (!status) return;
    if (type === "suite") return console.log(`test result: ${event.passed} passed; ${event.failed} failed`);
    console.log(`test ${name} ... ${status === "failed" ? `FAILED\n${message}` : event.event}`);
    rows.test({
      file: fileOf(name, files),
      name,
      status,
      message: message.replaceAll(AROUND_PANIC, ""),
      trace: message,
    });
  });
}
