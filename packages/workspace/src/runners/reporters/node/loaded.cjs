const { appendFileSync } = require("node:fs");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const vm = require("node:vm");
const { home, processName, request } = require("./shared.cjs");

const seen = new Set();

function note(name) {
  if (typeof name !== "string" || seen.has(name) || name.includes("node_modules")) return;
  seen.add(name);
  try {
    const file = name.startsWith("file:") ? fileURLToPath(name) : name;
    if (file.startsWith(request.root)) appendFileSync(path.join(home, "out", `${processName}.loaded`), `${file}\n`);
  } catch {
    // A test has mocked the file system.
  }
}

/** Notes which of the project's files this process runs, at no cost while the tests do. */
function noteLoaded({ compiledOnly = false } = {}) {
  if (request.isTrial) return;
  // jest and vitest compile modules themselves, in workers that are killed and never exit.
  const noting = (at) => ({
    apply(target, self, args) {
      note(args[at]?.filename);
      return Reflect.apply(target, self, args);
    },
    construct(target, args, subclass) {
      note(args[at]?.filename);
      return Reflect.construct(target, args, subclass);
    },
  });
  vm.Script = new Proxy(vm.Script, noting(1));
  vm.runInThisContext = new Proxy(vm.runInThisContext, noting(1));
  vm.compileFunction = new Proxy(vm.compileFunction, noting(2));

  process.on("exit", () => {
    if (compiledOnly || !process.features.inspector) return;
    const session = new (require("node:inspector").Session)();
    session.connect();
    session.on("Debugger.scriptParsed", ({ params }) => note(params.url));
    session.post("Debugger.enable");
    session.disconnect();
  });
}

module.exports = { noteLoaded };
