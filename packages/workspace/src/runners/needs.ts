import type { Need } from "./report.js";

const CREDENTIAL = String.raw`\w*(API_?KEY|_KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|DATABASE_URL|_DSN)\b`;

/** Output that blames the machine and not the code. The first that fits counts. */
export const SIGNS: [RegExp, Need][] = [
  [
    /^\[sandbox: hidden from commands|listen EPERM.*\.(pipe|sock)|AF_UNIX.*not permitted|EROFS|[Rr]ead-only file system/,
    "sandbox",
  ],
  [
    /: (command )?not found$|^g?make\S*: .*: No such file or directory$|^(\/usr\/bin\/)?env: .*No such file|is not recognized as an|executable file not found|linker `.*` not found|no such command|^bwrap: /m,
    "program",
  ],
  [
    /Cannot find (module|package) ['"](?![./#~]|@\/|[A-Za-z]:|file:)|Cannot find module '.*node_modules\/|NODE_MODULE_VERSION|Cannot find type definition file/,
    "package",
  ],
  [
    /missing go\.sum entry|module lookup disabled|requires go >=|errors parsing go\.mod|no matching package named|failed to (download|load source|get `)|requires rustc|toolchain .* is not installed|rustup could not choose|ERR_PNPM_(UNSUPPORTED_ENGINE|BAD_PM_VERSION)|EJSONPARSE|Missing script|No rule to make target|Bundler::GemNotFound|Could not resolve (all )?dependencies|could not be resolved|No cached version of|error NU1\d{3}|NETSDK1004/,
    "package",
  ],
  [
    /EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|[Cc]onnection refused|Could not resolve host|failure in name resolution|Name or service not known|Network is unreachable|UnknownHostException|dial tcp|connect to the Docker daemon|TypeError: fetch failed/,
    "network",
  ],
  [
    new RegExp(
      [
        String.raw`(ENOENT|EACCES|[Nn]o such file|Permission denied|not found).*(?<![\w.])\.env\b|(?<![\w.])\.env\b\S*:? .*(not found|no such file|missing)`,
        String.raw`(KeyError|[Kk]ey not found|[Mm]issing|[Rr]equired|[Pp]lease set|[Ee]nvironment variable)[^\n]{0,40}\b${CREDENTIAL}`,
        String.raw`\b${CREDENTIAL}[^\n]{0,30}(not set|must be set|missing|required|not defined|undefined|is empty)`,
        "Unable to locate credentials|Could not load (the default )?credentials",
      ].join("|"),
    ),
    "secrets",
  ],
];

/** What a failure's message says is missing, if it is not the code that failed. */
export const needIn = (message: string): Need | undefined => SIGNS.find(([sign]) => sign.test(message))?.[1];
