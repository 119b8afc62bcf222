// What set-up made: the only files that checks may see beside the tree.
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { gitPaths } from "../git/git.js";
import { standInFor } from "../git/stand-in.js";
import { exactPattern, exclude, restore, type Snapshot, snapshot, withIndexOf } from "../git/tree.js";
import { encryptedFiles } from "./encrypted.js";
import { findLooseFiles, oneOf } from "./loose-files.js";
import { type CloneRecord, readRecord, saveRecord, union } from "./record.js";
import { putBackSetAside, setAside } from "./set-aside.js";

/** Runs a command with a model's rights, not set-up's, and tells whether it succeeded. */
export type RunStep = (command: string) => Promise<boolean>;

const PACKAGE_FOLDER =
  /(^|\/)(node_modules|\.?venv|vendor|deps|Pods|\.bundle|\.yarn|\.pnp\.\w+|\.pnpm-store|\.tox|\.pixi|\.dart_tool|[^/]+\.egg-info)$/;
const NODE_INSTALL = /^(corepack )?((npm|pnpm|yarn|bun) (ci|install|i)\b|yarn( -|$))/;
const OTHER_INSTALL =
  /\b(node_modules|venv|(pip3?|poetry|pipenv|bundle|composer) install|uv sync|go mod download|cargo fetch|dotnet restore)\b/;
/** Tools keep caches and generated clients in dot-entries of a package folder. */
const WRITTEN_BY_TOOLS = /(^|\/)(node_modules\/\.(?!pnpm$|bin$|store$)[^/]+|__pycache__)$/;

/** A set-up command without its installs, which need the network. The scripts that an install starts remain. */
function buildSteps(command: string): string {
  const steps = command.split("&&").map((step) => {
    if (!NODE_INSTALL.test(step.trim())) return OTHER_INSTALL.test(step) ? " true " : step;
    const runner = step.includes("pnpm") ? "pnpm -r --include-workspace-root" : "npm";
    return ` ${runner} run --if-present postinstall && ${runner} run --if-present prepare `;
  });
  return steps.join("&&").trim();
}

/** Runs set-up's build steps on `tree`, which stays as it is. Returns the step that failed, if one did. */
export async function rebuild(
  dir: string,
  tree: Snapshot,
  commands: string[],
  run: RunStep,
): Promise<string | undefined> {
  if (commands.length === 0) return undefined;
  try {
    for (const command of commands) if (!(await run(command))) return command;
    return undefined;
  } finally {
    const added = await withIndexOf(dir, tree, (env) =>
      gitPaths(dir, ["ls-files", "--others", "--exclude-standard"], env),
    );
    await exclude(dir, added.map(exactPattern));
    await restore(dir, tree);
  }
}

/**
 * Notes what set-up has made in a fresh clone. With `setUp`, it also tries whether those commands can make their output
 * again without the network: such output is then built from each changed tree, and cannot go stale.
 */
export async function recordSetUp(dir: string, setUp?: { commands: string[]; run: RunStep }): Promise<CloneRecord> {
  const tree = await snapshot(dir);
  const { groups, staying } = await findLooseFiles(dir, tree, (name) => PACKAGE_FOLDER.test(name));
  const isFromChecks = oneOf((await readRecord(dir))?.fromChecks ?? []);
  const commands = setUp?.commands.map(buildSteps).filter((command) => command !== "true") ?? [];
  const files = groups.flatMap((group) => group.files);
  let rebuilt: string[] = [];
  // In the user's own folder, these files are theirs.
  if (setUp && groups.length > 0 && commands.length > 0 && !standInFor(dir)) {
    setAside(
      dir,
      groups.map(({ top }) => top),
    );
    if (await rebuild(dir, tree, commands, setUp.run))
      for (const { top } of groups) rmSync(path.join(dir, top), { recursive: true, force: true });
    rebuilt = files.filter((file) => existsSync(path.join(dir, file)));
    putBackSetAside(dir);
  }
  const isRebuilt = oneOf(rebuilt);
  const record: CloneRecord = {
    version: 1,
    tree,
    fromSetUp: [...staying, ...files.filter((file) => !isRebuilt(file) && !isFromChecks(file))],
    rebuild: rebuilt.length > 0 ? commands : [],
    fromChecks: rebuilt,
    settledAt: Date.now(),
    editedSetUp: [],
    encrypted: await encryptedFiles(dir, tree),
    unformatted: [],
  };
  await saveRecord(dir, record);
  return record;
}

/** Call it after checks that began with no loose files: those that are there now are the checks' own. */
export async function noteCheckOutput(dir: string, tree: Snapshot): Promise<void> {
  const record = await recordOf(dir);
  const made = (await findLooseFiles(dir, tree, oneOf(record.fromSetUp))).groups.flatMap(({ files }) => files);
  await saveRecord(dir, { ...record, fromChecks: union(record.fromChecks, made), settledAt: Date.now() });
}

/** A clone with no record, as an earlier release left it, is taken as it is found. */
export async function recordOf(dir: string): Promise<CloneRecord> {
  return (await readRecord(dir)) ?? recordSetUp(dir);
}

/** Runs `work`, such as an install that the user approved. The ignored files that it writes count as set-up's. */
export async function asSetUp<T>(dir: string, work: () => Promise<T>): Promise<T> {
  if (standInFor(dir)) return work();
  const record = await recordOf(dir);
  const list = async (): Promise<{ files: string[]; staying: string[] }> => {
    const { groups, staying } = await findLooseFiles(dir, await snapshot(dir), oneOf(record.fromSetUp));
    return { files: groups.flatMap(({ files }) => files), staying };
  };
  const before = await list();
  record.editedSetUp = editedSince(dir, before.staying, record);
  const result = await work();
  const wasThere = oneOf(before.files);
  const added = (await list()).files.filter((file) => !wasThere(file));
  await saveRecord(dir, { ...record, fromSetUp: union(record.fromSetUp, added), settledAt: Date.now() });
  return result;
}

/** The files in `names` that a role's command has written, now or before the last check. */
export function editedSince(dir: string, names: string[], { settledAt, editedSetUp }: CloneRecord): string[] {
  const edited = editedSetUp.filter((file) => existsSync(path.join(dir, file)));
  const visit = (name: string): void => {
    const file = path.join(dir, name);
    const info = lstatSync(file, { throwIfNoEntry: false });
    if (WRITTEN_BY_TOOLS.test(name)) {
      // With this left over, TypeScript would not write again the output that is set aside.
      const stale = info?.isDirectory() && /\.(tmp|cache)$/.test(name) ? readdirSync(file) : [];
      for (const each of stale) if (each.endsWith(".tsbuildinfo")) rmSync(path.join(file, each), { force: true });
    } else if (info?.isDirectory()) {
      for (const child of readdirSync(file)) if (child !== ".git") visit(`${name}/${child}`);
    } else if (info?.isFile()) {
      // A move changes only the ctime. So does another link to the file, and an install that marks programs.
      const wasMoved = info.ctimeMs > settledAt + 1 && info.nlink === 1 && (info.mode & 0o100) === 0;
      if (wasMoved || Math.min(info.mtimeMs, info.ctimeMs) > settledAt + 1) edited.push(name);
    }
  };
  names.forEach(visit);
  return union(edited);
}

export function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && readFileSync(a).equals(readFileSync(b));
}
