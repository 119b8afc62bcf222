import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { quote } from "shlex";

/** Files that no bundle can carry. A program that bundles this package copies the folder beside its bundle. */
export const REPORTERS: string = fileURLToPath(new URL("reporters", import.meta.url));

/** Programs that need more than a variable, or whose variable a script may overwrite. */
const SHIMMED = ["node", "python", "python3", "pytest", "uv", "poetry", "go", "cargo", "ctest"];

export interface Narrowing {
  /** Test files, from the root, to run in place of all. A runner that cannot be narrowed runs everything. */
  only?: string[];
  /** Likewise for single tests, by the names that reports give them. */
  names?: string[];
}

/** The runner starts, and waits before it runs a test. Go and Python can. */
export interface Hold {
  /** What Go compiles in place of these files. Null for one that is gone. */
  overlay?: Record<string, string | null>;
  released: Promise<Narrowing>;
}

export interface ReportRequest extends Narrowing {
  root: string;
  /** The project's files, from the root. */
  files: string[];
  /** Linters that the command starts pass at once. Implied by `only`. */
  testsOnly?: boolean;
  /** `go test` does not vet. Only for a check in which vet kept no tests from running. */
  skipsVet?: boolean;
  /** Tests that no report shows may be left out. */
  reportedOnly?: boolean;
  /** Loaded files are not noted, and the output is not stored. */
  isTrial?: boolean;
  hold?: Hold;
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

/** Writes the files that Go is to compile from, and gives the path of their list. */
function writeOverlay(overlay: NonNullable<Hold["overlay"]>, folder: string, root: string): string {
  const pairs = Object.entries(overlay).map(([file, text]) => {
    const copy = path.join(folder, "overlay", file);
    mkdirSync(path.dirname(copy), { recursive: true });
    if (text !== null) writeFileSync(copy, text);
    return [path.join(root, file), text === null ? "" : copy];
  });
  const list = path.join(folder, "overlay.json");
  writeFileSync(list, JSON.stringify({ Replace: Object.fromEntries(pairs) }));
  return list;
}

/**
 * Lets a held runner go once `released` resolves, and returns what closes its files. They are opened now: by then a test
 * could have put a link in their place.
 */
export function releaseLater({ released }: Hold, folder: string, root: string): () => void {
  const open = (name: string): number => openSync(path.join(folder, name), "wx");
  let handles = [open("late"), open("released")];
  released
    .then(({ only, names }) => {
      const late = JSON.stringify({ only: only?.map((file) => path.join(root, file)), names });
      for (const [at, handle] of handles.entries())
        writeFileSync(handle, at === 0 ? `${[late, ...(names ?? [])].join("\n")}\n` : "go");
    })
    .catch(() => {});
  return () => {
    for (const handle of handles) closeSync(handle);
    handles = [];
  };
}

/** Puts the reporters in `folder`, and gives the shell text that makes `command` write reports to its `out`. */
export function askForReports(command: string, folder: string, request: ReportRequest): string {
  const { files, only, testsOnly = Boolean(only), hold, ...rest } = request;
  const inFolder = (...names: string[]): string => path.join(folder, ...names);
  const inRoot = (file: string): string => path.join(request.root, file);
  copyReporters(folder);
  const isJvm = files.some((file) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(file));
  // The shell's parts read no JSON, and look for these instead.
  for (const name of ["out", ...(isJvm ? ["jvm"] : [])]) mkdirSync(inFolder(name));
  if (request.reportedOnly) writeFileSync(inFolder("reported-only"), cargoTargets(request));
  const overlay = hold?.overlay && writeOverlay(hold.overlay, folder, request.root);
  // Python is told which tests to run as it is released.
  const chosen = hold && !overlay ? undefined : only?.map(inRoot);
  const goModules = files.filter((file) => /(^|\/)go\.mod$/.test(file)).map(inRoot);
  const told = { ...rest, command, only: chosen, testsOnly, goModules, overlay };
  writeFileSync(inFolder("request.json"), JSON.stringify(told));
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
