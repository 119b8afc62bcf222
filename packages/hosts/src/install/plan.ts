import { existsSync, readFileSync, statSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DevflowError } from "@devflow/core/errors";
import { withLock } from "@devflow/core/lock";
import { resolveLinks } from "@devflow/core/paths";
import { findCheckout, findMainCheckout } from "@devflow/core/project";
import { BLOCK_MARK } from "./blocks.js";
import { applyChanges, type Content, type FileChanges, OWN_FILE_MARK, revertChanges } from "./changes.js";
import { receiptFile } from "./installed-at.js";
import { OWN_ENTRY } from "./json-edit.js";
import { PORTABLE_MARK } from "./portable.js";
import { leavesProject, readContent, requireWritable, writeContent } from "./project-files.js";
import { type FileReceipt, type Receipt, readReceipt, writeReceipt } from "./receipt.js";
import { openRepository } from "./repository.js";
import { runtimePaths } from "./runtime.js";
import { DEFAULT_CHOICES, findHost, type HostChoices, type HostSetup, hooksFileOf, type Scope } from "./setup.js";
import { lacksHooks, wantedChanges } from "./wanted.js";

interface FilePlan {
  /** Relative to the project's root, or absolute. */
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
  /** Files that are not written, because git tracks them and they are not ones to share. */
  tracked: string[];
  /** Hosts that get nothing, because git tracks the file for their hooks. */
  leftOut: HostSetup[];
  receipt: Receipt;
}

/**
 * The hosts that have DevFlow here: by the receipt, or by their settings where that is gone. A pull can bring or take away
 * a team's install, so there the settings decide.
 */
export async function installedHosts(root: string, known: HostSetup[]): Promise<Receipt["hosts"]> {
  const { hosts } = await readReceipt(root);
  const own = root === userRoot() ? "user" : "local";
  const scopes: Scope[] = own === "user" ? [own] : [own, "project"];
  const found = known.flatMap((host): [string, HostChoices][] => {
    const holding = (scope: Scope): string => {
      const file = path.resolve(root, hooksFileOf(host, scope));
      return existsSync(file) && statSync(file).isFile() ? readFileSync(file, "utf8") : "";
    };
    const recorded = hosts[host.name];
    if (!recorded && !scopes.some((scope) => OWN_ENTRY.test(holding(scope)))) return [];
    if (recorded?.scope === "project" && !recorded.joined) return [[host.name, recorded]];
    const joined = (scopes.includes("project") && holding("project").includes(PORTABLE_MARK)) || undefined;
    return [[host.name, { ...(recorded ?? DEFAULT_CHOICES), scope: joined ? "project" : own, joined }]];
  });
  return { ...hosts, ...Object.fromEntries(found) };
}

/** The root of the install that covers every project. */
export const userRoot = (): string => resolveLinks(homedir());

/** Where a project's install is kept: in the main checkout, unless this worktree has one of its own. */
export async function installRoot(projectRoot: string, known: HostSetup[]): Promise<string> {
  const [main, checkout] = [findMainCheckout(projectRoot), findCheckout(projectRoot)];
  if (!main || !checkout || findCheckout(main) !== main) return projectRoot;
  const twin = path.join(main, path.relative(checkout, projectRoot));
  const hasOwn = async (root: string): Promise<boolean> => Object.keys((await readReceipt(root)).hosts).length > 0;
  const isShared = Object.values(await installedHosts(projectRoot, known)).some(({ scope }) => scope === "project");
  return isShared || !existsSync(twin) || (await hasOwn(projectRoot)) ? projectRoot : twin;
}

/** What it takes for exactly these hosts to have DevFlow. Installing, upgrading and removing are all this one step. */
export async function planInstall(root: string, known: HostSetup[], asked: Receipt["hosts"]): Promise<Plan> {
  const leftOut = known.filter((host) => asked[host.name] && lacksHooks(root, host, asked[host.name]?.scope));
  const hosts = Object.fromEntries(
    Object.entries(asked).filter(([host]) => !leftOut.some(({ name }) => name === host)),
  );
  const old = await readReceipt(root);
  const installed = await installedHosts(root, known);
  const unrecorded = Object.fromEntries(
    Object.entries(installed).filter(([host, { joined }]) => !old.hosts[host] || joined !== old.hosts[host].joined),
  );
  // What the receipt says of these is from before git replaced them.
  for (const name of Object.keys(unrecorded))
    for (const file of findHost(known, name).sharedFiles ?? []) if (old.hosts[name]) delete old.files[file];
  const strays = strayChanges(root, known, unrecorded);
  const withoutDevflow = (file: string): Content => {
    const content = readContent(root, file);
    if (old.files[file]) return withoutRecorded(file, content, old.files[file]);
    return strays[file] && content?.includes(OWN_FILE_MARK)
      ? null
      : revertChanges(file, content, strays[file] ?? [], null);
  };

  // What the install for all projects has set is no choice of the user's, so it must not overrule this one's.
  const everywhere = root === userRoot() ? {} : (await readReceipt(userRoot())).files;
  const usersOwn = (file: string): Content => withoutRecorded(file, withoutDevflow(file), everywhere[file]);

  const { changes: wanted, tracked } = wantedChanges(root, known, hosts, usersOwn);
  const folders = [
    ...old.folders,
    ...Object.keys(strays)
      .filter((file) => !path.isAbsolute(file))
      .flatMap(parents),
  ];
  const receipt: Receipt = { version: 2, hosts, files: {}, folders, movedFrom: old.movedFrom };
  const plan: Plan = { root, files: [], kept: [], tracked, leftOut, receipt };
  for (const file of new Set([wanted, old.files, strays].flatMap(Object.keys))) {
    const changes = wanted[file] ?? [];
    const isWholeFile = (wanted[file] ?? old.files[file]?.applied ?? strays[file])?.[0]?.kind === "file";
    // People share a folder of commands or agents between projects. DevFlow works without its own.
    if (isWholeFile && leavesProject(root, file)) {
      plan.kept.push(file);
      continue;
    }
    // A team may have made a command its own by committing it.
    if (isWholeFile && tracked.includes(file)) continue;
    const [before, original] = [readContent(root, file), withoutDevflow(file)];
    const { content, applied } = applyChanges(file, original, changes);
    // Where all is in place, the user's later edits must not make entries move.
    const isAsBefore = old.files[file]
      ? isDeepStrictEqual(applied, old.files[file].applied)
      : changes.length > 0 && changes.every(({ kind }) => kind === "set" || kind === "add");
    const isInPlace = isAsBefore && applyChanges(file, before, changes).content === before;
    const after = isInPlace ? before : content;
    if (applied.length > 0) plan.receipt.files[file] = { original, written: after, applied };
    else if (changes[0]?.kind === "file") plan.kept.push(file);
    if (after !== before) plan.files.push({ file, before, after });
  }
  for (const { file } of plan.files) requireWritable(root, file);
  return plan;
}

function withoutRecorded(file: string, content: Content, recorded: FileReceipt | undefined): Content {
  if (!recorded) return content;
  const { original, written, applied } = recorded;
  return content === written ? original : revertChanges(file, content, applied, original);
}

/** The files that this plan would change, and in which one machine's install has been committed. */
export function committedByMistake({ root, files, receipt }: Plan, known: HostSetup[]): string[] {
  const { committed } = openRepository(root);
  const shared = sharedFilesOf(receipt.hosts, known);
  const holdsDevflow = (text: string): boolean =>
    OWN_ENTRY.test(text) || [OWN_FILE_MARK, BLOCK_MARK].some((mark) => text.includes(mark));
  return files.map(({ file }) => file).filter((file) => !shared.includes(file) && holdsDevflow(committed(file)));
}

/** The files that these installs are meant to have committed. */
export function sharedFilesOf(hosts: Receipt["hosts"], known: HostSetup[]): string[] {
  const files = known.flatMap(({ name, sharedFiles = [] }) => (hosts[name]?.scope === "project" ? sharedFiles : []));
  return [...new Set(files)];
}

/** Whether the team has this host's install from git, so that it is no longer one person's to take out. */
export const isCommitted = (root: string, host: HostSetup): boolean =>
  openRepository(root).committed(hooksFileOf(host, "project")).includes(PORTABLE_MARK);

/** The plan without its changes to the files that a team shares for these hosts, or to commands that it has committed. */
export function keepingShared(plan: Plan, hosts: HostSetup[]): Plan {
  const shared = hosts.flatMap(({ sharedFiles = [] }) => sharedFiles);
  const { committed } = openRepository(plan.root);
  const isTeams = (file: string): boolean =>
    shared.includes(file) || (hosts.length > 0 && committed(file).includes(OWN_FILE_MARK));
  return { ...plan, files: plan.files.filter(({ file }) => !isTeams(file)) };
}

/** What an install without a receipt may have written. In a project, its files do not tell which scope made them. */
function strayChanges(root: string, known: HostSetup[], hosts: Receipt["hosts"]): FileChanges {
  const all: FileChanges = {};
  for (const [name, { scope = "local", ...choices }] of Object.entries(hosts)) {
    for (const each of scope === "user" ? [scope] : (["local", "project"] as const)) {
      const context = { ...choices, scope: each, root, runtime: runtimePaths(), userContent: () => null };
      for (const [file, list] of Object.entries(findHost(known, name).changes(context)))
        all[file] = [...(all[file] ?? []), ...list];
    }
  }
  return all;
}

export function applyPlan({ root, files, receipt }: Plan): Promise<void> {
  return withLock(receiptFile(root), async () => {
    const moved = files.find(({ file, before }) => readContent(root, file) !== before);
    if (moved)
      throw new DevflowError("changed", `${moved.file} changed in the meantime. Nothing was written; try again.`);

    const made = files.flatMap(({ file }) => parents(file).filter((folder) => !existsSync(path.resolve(root, folder))));
    const folders = [...new Set([...receipt.folders, ...made])];
    const hasHosts = Object.keys(receipt.hosts).length > 0;
    // The receipt comes first and goes last, so that an interrupted run can still be undone.
    if (hasHosts) await writeReceipt(root, { ...receipt, folders });
    for (const { file, after } of files) await writeContent(root, file, after);
    // Fails, as it should, on a folder that still holds something.
    for (const folder of folders.sort().reverse()) await rmdir(path.resolve(root, folder)).catch(() => {});
    if (!hasHosts) await writeReceipt(root, receipt);
  });
}

function parents(file: string): string[] {
  const parent = path.dirname(file);
  return parent === "." || parent === file ? [] : [parent, ...parents(parent)];
}
