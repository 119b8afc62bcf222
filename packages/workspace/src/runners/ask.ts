import { chmod, cp, mkdir, symlink, writeFile } from "node:fs/promises";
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
  /** Run these test files alone, where the runner can. */
  only?: string[];
  /** Linters that the command starts pass at once. */
  testsOnly?: boolean;
}

/** Puts the reporters in `folder`, and gives the shell text that makes `command` write reports to its `out`. */
export async function askForReports(command: string, folder: string, request: ReportRequest): Promise<string> {
  const { root, files, only, testsOnly = Boolean(only) } = request;
  const inFolder = (...names: string[]): string => path.join(folder, ...names);
  await cp(REPORTERS, folder, { recursive: true });
  const isJvm = files.some((file) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/.test(file));
  const wanted = { root, only: only?.map((file) => path.join(root, file)), testsOnly };
  await Promise.all([
    ...["out", ...(isJvm ? ["jvm"] : [])].map((name) => mkdir(inFolder(name))),
    writeFile(inFolder("request.json"), JSON.stringify(wanted)),
    symlink(process.execPath, inFolder("own-node")),
    // Packing a tarball drops the executable bit.
    chmod(inFolder("shim.sh"), 0o700),
    ...SHIMMED.map(async (name) => {
      await mkdir(inFolder("bin", name), { recursive: true });
      await symlink(inFolder("shim.sh"), inFolder("bin", name, name));
    }),
  ]);
  // A task that is replayed from a cache starts no runner.
  const uncached = /test/.test(command) ? "export TURBO_FORCE=true NX_SKIP_NX_CACHE=true; " : "";
  const keepingPath = command.replaceAll(/(?<=^|\s)PYTHONPATH=(?=\S)/g, '$&"$devflow/python":');
  return `. ${quote(inFolder("start.sh"))}; ${uncached}${keepingPath}`;
}
