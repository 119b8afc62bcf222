import { existsSync, readFileSync, statSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DevflowError } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { applyChanges, type Change, type Content, type FileChanges, OWN_FILE_MARK, revertChanges } from "./changes.js";
import { OWN_ENTRY } from "./json-edit.js";
import { leavesProject, readContent, requireWritable, writeContent } from "./project-files.js";
import { type FileReceipt, type Receipt, readReceipt, receiptFile, writeReceipt } from "./receipt.js";
import { runtimePaths } from "./runtime.js";
import { DEFAULT_CHOICES, findHost, type HostSetup } from "./setup.js";

interface FilePlan {
  /** Relative to the project's root. */
  file: string;
  before: Content;
  after: Content;
}

export interface Plan {
  root: string;
  /** Only the files that change. */
  files: FilePlan[];
  /** Files of ours that are not written: the user has one of that name, or a link leads out of the project. */
  kept: string[];
  receipt: Receipt;
}

/** The hosts that have DevFlow here: by the receipt, or by their settings where that is gone. */
export async function installedHosts(root: string, known: HostSetup[]): Promise<Receipt["hosts"]> {
  const { hosts } = await readReceipt(root);
  const found = known.filter(({ name, hooksFile }) => {
    const file = path.join(root, hooksFile);
    return !hosts[name] && existsSync(file) && statSync(file).isFile() && OWN_ENTRY.test(readFileSync(file, "utf8"));
  });
  return { ...Object.fromEntries(found.map(({ name }) => [name, DEFAULT_CHOICES])), ...hosts };
}

/** What it takes for exactly these hosts to have DevFlow. Installing, upgrading and removing are all this one step. */
export async function planInstall(root: string, known: HostSetup[], hosts: Receipt["hosts"]): Promise<Plan> {
  const old = await readReceipt(root);
  const installed = await installedHosts(root, known);
  const unrecorded = Object.fromEntries(Object.entries(installed).filter(([host]) => !(host in old.hosts)));
  const strays = changesFor(root, known, unrecorded, () => null);
  const earlier = (file: string, content: Content): FileReceipt =>
    old.files[file] ?? { original: null, written: content, applied: [] };
  const withoutDevflow = (file: string): Content => {
    const content = readContent(root, file);
    const { original, written, applied } = earlier(file, content);
    if (old.files[file]) return content === written ? original : revertChanges(file, content, applied, original);
    return strays[file] && content?.includes(OWN_FILE_MARK)
      ? null
      : revertChanges(file, content, strays[file] ?? [], null);
  };

  const wanted = changesFor(root, known, hosts, withoutDevflow);
  const folders = [...old.folders, ...Object.keys(strays).flatMap(parents)];
  const plan: Plan = { root, files: [], kept: [], receipt: { version: 1, hosts, files: {}, folders } };
  for (const file of new Set([wanted, old.files, strays].flatMap(Object.keys))) {
    const changes = wanted[file] ?? [];
    const isWholeFile = (wanted[file] ?? old.files[file]?.applied ?? strays[file])?.[0]?.kind === "file";
    // People share a folder of commands or agents between projects. DevFlow works without its own.
    if (isWholeFile && leavesProject(root, file)) {
      plan.kept.push(file);
      continue;
    }
    const [before, original] = [readContent(root, file), withoutDevflow(file)];
    const { content, applied } = applyChanges(file, original, changes);
    // Where all is in place, the user's later edits must not make entries move.
    const isInPlace =
      isDeepStrictEqual(applied, old.files[file]?.applied) && applyChanges(file, before, changes).content === before;
    const after = isInPlace ? before : content;
    if (applied.length > 0) plan.receipt.files[file] = { original, written: after, applied };
    else if (changes[0]?.kind === "file") plan.kept.push(file);
    if (after !== before) plan.files.push({ file, before, after });
  }
  for (const { file } of plan.files) requireWritable(root, file);
  return plan;
}

function changesFor(
  root: string,
  known: HostSetup[],
  hosts: Receipt["hosts"],
  userContent: (file: string) => Content,
): FileChanges {
  const all: Record<string, Change[]> = {};
  for (const host of Object.keys(hosts).sort()) {
    const changes = findHost(known, host).changes({ root, runtime: runtimePaths(), userContent, ...hosts[host] });
    for (const [file, list] of Object.entries(changes)) all[file] = [...(all[file] ?? []), ...list];
  }
  return all;
}

export function applyPlan({ root, files, receipt }: Plan): Promise<void> {
  return withLock(receiptFile(root), async () => {
    const moved = files.find(({ file, before }) => readContent(root, file) !== before);
    if (moved)
      throw new DevflowError("changed", `${moved.file} changed in the meantime. Nothing was written; try again.`);

    const made = files.flatMap(({ file }) => parents(file).filter((folder) => !existsSync(path.join(root, folder))));
    const folders = [...new Set([...receipt.folders, ...made])];
    const hasHosts = Object.keys(receipt.hosts).length > 0;
    // The receipt comes first and goes last, so that an interrupted run can still be undone.
    if (hasHosts) await writeReceipt(root, { ...receipt, folders });
    for (const { file, after } of files) await writeContent(root, file, after);
    // Fails, as it should, on a folder that still holds something.
    for (const folder of folders.sort().reverse()) await rmdir(path.join(root, folder)).catch(() => {});
    if (!hasHosts) await writeReceipt(root, receipt);
  });
}

function parents(file: string): string[] {
  const parent = path.posix.dirname(file);
  return parent === "." ? [] : [parent, ...parents(parent)];
}
