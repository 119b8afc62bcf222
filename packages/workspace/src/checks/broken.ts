import { existsSync } from "node:fs";
import path from "node:path";
import { showsPassingTests } from "./failures.js";

const INSTALL = 'Install the project\'s packages in your checkout, or name the commands under "setup"';

/** Output that blames the machine and not the code, with what to do about it. The first that fits counts. */
const SIGNS: [RegExp, string][] = [
  [
    /listen EPERM.*\.(pipe|sock)|AF_UNIX.*not permitted/,
    'The sandbox refused a Unix socket. Set "sandbox": {"allowUnixSockets": true}',
  ],
  [/EROFS|[Rr]ead-only file system/, 'The sandbox refused a write. Add the folder to "sandbox": {"allowWrite": [...]}'],
  [
    /: (command )?not found$|^g?make\S*: .*: No such file or directory$|^(\/usr\/bin\/)?env: .*No such file|is not recognized as an|executable file not found|linker `.*` not found|no such command|^bwrap: /,
    'A program is missing. Install it, or name other commands under "checks"',
  ],
  [
    /Cannot find (module|package) ['"](?![./#~]|@\/|[A-Za-z]:|file:)|Cannot find module '.*node_modules\/|NODE_MODULE_VERSION|Cannot find type definition file/,
    INSTALL,
  ],
  [
    /missing go\.sum entry|module lookup disabled|requires go >=|errors parsing go\.mod|no matching package named|failed to (download|load source|get `)|requires rustc|toolchain .* is not installed|rustup could not choose|ERR_PNPM_(UNSUPPORTED_ENGINE|BAD_PM_VERSION)|EJSONPARSE|Missing script|No rule to make target/,
    INSTALL,
  ],
  [
    /EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|[Cc]onnection refused|Could not resolve host|failure in name resolution|dial tcp|connect to the Docker daemon/,
    'It needs a server that it cannot reach. Allow the host under "sandbox": {"allowedDomains": [...]}, or name other "checks"',
  ],
];
const MISSING_PYTHON_MODULE = /No module named '?(\w+)/;

/**
 * Why a failing check says nothing about the code, if that is so. A check in which some tests pass has a working
 * environment, and so has one that misses a file of the project's own: that may be what the run is to write.
 */
export function whyBroken(lines: string[], exitCode: number, dir: string): string | undefined {
  if (showsPassingTests(lines)) return undefined;
  const found = (line: string, advice: string): string => `${line}\n${advice} in devflow.config.json.`;
  for (const [sign, advice] of SIGNS) {
    const line = lines.find((text) => sign.test(text));
    if (line) return found(line, advice);
  }
  const isOwn = (name: string): boolean => [name, `src/${name}`].some((place) => existsSync(path.join(dir, place)));
  const missing = lines.find((line) => {
    const name = MISSING_PYTHON_MODULE.exec(line)?.[1];
    return name && !isOwn(name);
  });
  if (missing) return found(missing, INSTALL);
  const cannotStart = exitCode === 126 || exitCode === 127;
  return cannotStart ? found(lines.findLast(Boolean) ?? "", 'It could not start. Name other "checks"') : undefined;
}
