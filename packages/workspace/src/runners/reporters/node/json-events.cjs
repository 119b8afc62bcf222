const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { createInterface } = require("node:readline");

/** Runs a program that prints one JSON event a line. Other lines pass through, and its exit code becomes ours. */
function runWithEvents(program, args, env, onEvent) {
  const { DEVFLOW_CERTIFICATES: NODE_EXTRA_CA_CERTS, ...own } = process.env;
  const child = spawn(program, args, {
    env: { NODE_EXTRA_CA_CERTS, ...own, ...env },
    stdio: ["inherit", "pipe", "inherit"],
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    let event;
    try {
      // What a test prints with no line end stands before the next event.
      event = JSON.parse(line.slice(Math.max(0, line.indexOf('{ "type"'))));
    } catch {
      // Plain text.
    }
    if (event?.Action || event?.event) onEvent(event, line);
    else console.log(line);
  });
  child.on("close", (code, signal) => {
    process.exitCode = code ?? 128 + constants.signals[signal];
  });
}

module.exports = { runWithEvents };
