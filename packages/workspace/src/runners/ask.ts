import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { quote } from "shlex";

/** Files that no bundle can carry. A program that bundles this package copies the folder beside its bundle. */
export const REPORTERS: string = fileURLToPath(new URL("reporters", import.meta.url));

/** Programs that need more than a variable, or whose variable a script may overwrite. */
const SHIMMED = ["node", "python", "python3", "pytest", "uv", "poetry", "go", "cargo", "ctest"];

export interface ReportRequest {
  root: string;
  /** The project's files, from the root. */
  files: string[];
  /** Test files, from the root, to run in place of all. A runner that cannot be narrowed runs everything. */
  only?: string[];
  /** Linters that the command starts pass at once. Implied by `only`. */
  testsOnly?: boolean;
  /** Likewise for single tests, by the names that reports give them. */
  names?: string[];
  /** `go test` does not vet. Only for a check in which vet kept no tests from running. */
  skipsVet?: boolean;
  /** Tests that no report shows may be left out. */
  reportedOnly?: boolean;
  /** Loaded files are not noted, and the output is not stored. */
  isTrial?: boolean;
}

let reporters: [name: string, content?: Buffer][] | undefined;

/** Each check gets its own copy, as a test could alter it. Many small writes are quickest in one go. */
function copyReporters(folder: string): void {
  reporters ??= (readdirSync(REPORTERS, { recursive: true }) as string[]).sort().map((name) => {
    const file = path.join(REPORTERS, name);
    return statSync(file).isFile() ? [name, readFileSync(file)] : [name];
  });
  for (const [name, content] of reporters) {
    // Packing a tarball drops the executable bit.
    if (content) writeFileSync(path.join(folder, name), content, { mode: 0o700 });
    else mkdirSync(path.join(folder, name));
  }
}

/** The targets that hold these tests. Cargo refuses one that does not exist, so only the usual layout is narrowed. */
function cargoTargets({ root, files, only }: ReportRequest): string {
  const isPlain = (): boolean =>
    files.includes("src/lib.rs") &&
    !files.some((file) => /^src\/(main\.rs|bin\/)/.test(file)) &&
    files.includes("Cargo.toml") &&
    !/^\s*(\[\[(test|bin)\]\]|\[workspace|(auto)?tests? *=)/m.test(readFileSync(path.join(root, "Cargo.toml"), "utf8"));
  const targets = only?.map((file) => {
    const name = /^tests\/([\w-]+)\.rs$/.exec(file)?.[1];
    if (!files.includes(file)) return undefined;
    return name ? `--test=${name}` : /^src\/.*\.rs$/.test(file) ? "--lib" : undefined;
  });
  return targets?.length && targets.every(Boolean) && isPlain() ? [...new Set(targets)].join(" ") : "--tests";
}

/** Puts the reporters in `folder`, and gives the shell text that makes `command` write reports to its `out`. */
export function askForReports(command: string, folder: string, request: ReportRequest): string {
  const { files, only, testsOnly = Boolean(only), ...rest } = request;
  const inFolder = (...names: string[]): string => path.join(folder, ...names);
  const inRoot = (file: string): string => path.join(request.root, file);
  copyReporters(folder);
  const isJvm = files.some((file) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(file));
  // The shell's parts read no JSON, and look for these instead.
  for (const name of ["out", ...(isJvm ? ["jvm"] : [])]) mkdirSync(inFolder(name));
  if (request.reportedOnly) writeFileSync(inFolder("reported-only"), cargoTargets(request));
  const goModules = files.filter((file) => /(^|\/)go\.mod$/.test(file)).map(inRoot);
  writeFileSync(inFolder("request.json"), JSON.stringify({ ...rest, only: only?.map(inRoot), testsOnly, goModules }));
  symlinkSync(process.execPath, inFolder("own-node"));
  for (const name of SHIMMED) {
    mkdirSync(inFolder("bin", name), { recursive: true });
    symlinkSync(inFolder("shim.sh"), inFolder("bin", name, name));
  }
  // A task that is replayed from a cache starts no runner.
  const uncached = /test/.test(command) ? "export TURBO_FORCE=true NX_SKIP_NX_CACHE=true; " : "";
  const keepingPath = command.replaceAll(/(?<=^|\s)PYTHONPATH=(?=\S)/g, '$&"$devflow/python":');
  return `. ${quote(inFolder("start.sh"))}; ${uncached}${keepingPath}`;
}
