// Lets an agent's work in the user's own folder be taken back, whether a tool or a command did it.
import { randomUUID } from "node:crypto";
import { chmod, mkdir, mkdtemp, rmdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { JsonLog } from "@devflow/core/log";
import { isInside, relativePath, resolveLinks } from "@devflow/core/paths";
import { checkVersion } from "@devflow/core/version";
import type { FileState, FileUpdate } from "../git/file-kind.js";
import { withoutStandIn } from "../git/stand-in.js";
import { AccessLog, type AccessOf } from "./access-log.js";
import { Contents } from "./contents.js";
import { Copies } from "./copies.js";
import {
  type Effects,
  type Entry,
  effectsBetween,
  foldersBefore,
  foldersSince,
  keysInHistory,
  lastTurn,
  planUndo,
  type Step,
  type UndoPlan,
  withUnfinished,
} from "./history.js";
import { undoOverwrites, withoutHarmless } from "./overwrites.js";
import { type Scan, scan, type Version } from "./scan.js";

const FORMAT = 1;

export interface CheckpointOptions {
  /** The folder to protect. It need not be a repository; if it is, its index, refs and stash are left alone. */
  dir: string;
  /** Names the chat or run. Its checkpoints outlast the process, and only one process may have them open. */
  id: string;
  /** Changes all of the files or none, as a batch editor's `transact` does. */
  transact(updates: FileUpdate[]): Promise<void>;
  /** With it, a deleted file comes back with its owner and ACL. */
  accessOf?: AccessOf;
  /** All steps are one turn, as in a run. */
  isOneTurn?: boolean;
  /** Hears once of each file or folder that is too large to keep. */
  onTooLarge?(names: string[]): void;
  /** Whether a command is still running. If so, what changes until the next step is recorded too. */
  hasJobs?(): Promise<boolean>;
}

export interface Undone {
  restored: string[];
  /** Changed by someone else since, and so left with that change. */
  kept: string[];
  /** Holds `replaced/`, the restored files as they just were, and `earlier/`, the kept and rebuilt ones from before the turn. */
  copies: string;
}

export interface Checkpoints {
  /** The steps from here on are undone together. */
  beginTurn(): void;
  /**
   * Runs `work` and records what changed meanwhile. Changes between steps are the user's. Fails before `work` if no
   * checkpoint can be taken. For an edit, `edits` lists the files that it names, which are kept wherever they are.
   */
  step<T>(work: () => Promise<T> | T, options?: { edits?: string[] | undefined }): Promise<T>;
  /** The paths that the last checkpoint does not hold, tools' caches apart. Give them to `openShell` as `readOnly`. */
  unprotected(): string[];
  /**
   * Takes back the last turn that changed a file. Nothing if there is none. Files that changed between steps while a
   * command ran may be the user's work, and go back only if `agrees`.
   */
  undo(agrees?: (names: string[]) => Promise<boolean>): Promise<Undone | undefined>;
  /** Lets go of the build output that no step has deleted or overwritten. */
  close(): Promise<void>;
}

/** Removes an empty folder, and those above it that then are empty. */
async function removeEmpty(dir: string, name: string): Promise<void> {
  try {
    for (let folder = name; folder !== "."; folder = path.dirname(folder)) await rmdir(path.join(dir, folder));
  } catch {
    // It holds something.
  }
}

export function openCheckpoints(options: CheckpointOptions): Checkpoints {
  const { dir, id, transact, isOneTurn, onTooLarge, hasJobs } = options;
  const store = devflowHome("checkpoints", id);
  const contents = new Contents(dir, path.join(store, "contents"));
  const plain = new Copies(path.join(store, "links"));
  const log = new JsonLog<Entry>(path.join(store, "steps.jsonl"), { version: FORMAT, strict: true, private: true });
  const access = new AccessLog(dir, path.join(store, "access.jsonl"), options.accessOf);
  const scanFile = path.join(store, "before-step.json");
  let turn: string = isOneTurn ? id : randomUUID();
  let last: Scan | undefined;
  let saved: Scan | undefined;
  /** The turn that is charged with what changes before the next step, while a command is in the background. */
  let jobsTurn: string | undefined;
  let isSettled = false;
  let queue: Promise<unknown> = Promise.resolve();

  async function look(wanted: string[] = []): Promise<Scan> {
    const attempt = (): Promise<Scan> => withoutStandIn(() => scan(dir, { contents, copies: plain }, last, wanted));
    // A file that goes away while it is read fails the first attempt.
    const now = await attempt().catch(attempt);
    await access.note([...now.files].flatMap(([name, file]) => (last?.files.get(name) === file ? [] : name)));
    const news = now.tooLarge.filter((name) => !last?.tooLarge.includes(name));
    if (news.length > 0) onTooLarge?.(news);
    last = now;
    return now;
  }

  const effectsOf = (before: Scan, after: Scan, edited?: string[]): Promise<Effects> =>
    withoutHarmless(effectsBetween(before, after, edited), { dir, before, copies: plain });

  /** Closes a step that a crash or a failure left open. */
  async function settle(): Promise<void> {
    if (isSettled) return;
    const stored = JSON.parse((await readTextIfPresent(scanFile)) ?? "null");
    checkVersion(scanFile, stored?.version, FORMAT);
    saved = stored
      ? {
          files: new Map(stored.files),
          leftOut: stored.leftOut,
          tooLarge: [],
          unheld: [],
          empty: stored.empty ?? [],
          built: stored.built ?? [],
          linked: new Map(stored.linked),
        }
      : undefined;
    last ??= saved;
    jobsTurn = undefined;
    const open = log.read().at(-1);
    if (saved && open?.type === "began")
      log.append({ ...open, type: "ended", ...(await effectsOf(saved, await look())), cutShort: true });
    isSettled = true;
  }

  function inOrder<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(settle).then(work);
    queue = result.catch(() => {});
    return result;
  }

  function namesOf(files: string[]): string[] {
    const root = resolveLinks(dir);
    return files.flatMap((file) => {
      try {
        const real = resolveLinks(path.resolve(root, file));
        return isInside(root, real) && !/(^|\/)\.(git|devflow)\//.test(relativePath(root, real))
          ? relativePath(root, real)
          : [];
      } catch {
        // The tool will refuse it.
        return [];
      }
    });
  }

  /** `before` outlasts a crash. */
  async function begin(before: Scan, entry: Extract<Entry, { type: "began" }>): Promise<void> {
    if (
      !saved ||
      !isDeepStrictEqual([saved.linked, saved.empty], [before.linked, before.empty]) ||
      saved.files.size !== before.files.size ||
      effectsBetween(saved, before, []).changes.length > 0
    ) {
      if (saved?.linked.size) plain.keepOnly(keysInHistory(log.read()), before.linked.values());
      await mkdir(store, { recursive: true, mode: 0o700 });
      await writeAtomic(
        scanFile,
        JSON.stringify({ version: FORMAT, ...before, files: [...before.files], linked: [...before.linked] }),
      );
      saved = before;
    }
    log.append(entry);
  }

  async function watchJobs(now: Scan, charged: string): Promise<void> {
    await begin(now, { type: "began", turn: charged, background: true });
    jobsTurn = charged;
  }

  /** A look that also ends the time in the background. */
  async function catchUp(wanted?: string[]): Promise<Scan> {
    const now = await look(wanted);
    if (jobsTurn && saved)
      log.append({ type: "ended", turn: jobsTurn, ...(await effectsOf(saved, now)), cutShort: true, background: true });
    jobsTurn = undefined;
    return now;
  }

  async function step<T>(work: () => Promise<T> | T, edits?: string[]): Promise<T> {
    const [wanted, charged] = [edits && namesOf(edits), jobsTurn];
    const before = await catchUp(wanted);
    await begin(before, { type: "began", turn });
    try {
      return await work();
    } finally {
      try {
        const isBusy = await hasJobs?.();
        const after = await look(wanted);
        const effects = await effectsOf(before, after, wanted);
        log.append({ type: "ended", turn, ...effects });
        // A turn that changed nothing must not come to stand before one that did.
        if (isBusy) await watchJobs(after, effects.changes.length > 0 ? turn : (charged ?? turn));
      } catch {
        isSettled = false;
      }
    }
  }

  async function agreedPlan(steps: Step[], now: Scan, agrees: Parameters<Checkpoints["undo"]>[0]): Promise<UndoPlan> {
    const certain = planUndo(steps, now);
    const whole = planUndo(
      steps.map((each) => (each.background ? { ...each, cutShort: false } : each)),
      now,
    );
    const known = new Map(certain.reverts.map(({ name, after }) => [name, after]));
    const unsure = whole.reverts.flatMap(({ name, after }) => (isDeepStrictEqual(known.get(name), after) ? [] : name));
    return unsure.length > 0 && (await agrees?.(unsure.sort())) ? whole : certain;
  }

  async function undo(agrees: Parameters<Checkpoints["undo"]>[0]): Promise<Undone | undefined> {
    const isBusy = await hasJobs?.();
    const now = await catchUp();
    try {
      const steps = lastTurn(withUnfinished(log.read(), now));
      return steps[0] && (await takeBack(steps, now, await agreedPlan(steps, now, agrees)));
    } finally {
      // Else a command that keeps writing would always leave a newer turn to undo.
      if (isBusy) await watchJobs(await look(), lastTurn(log.read())[0]?.turn ?? turn);
    }
  }

  async function takeBack(steps: Step[], now: Scan, { reverts, kept }: UndoPlan): Promise<Undone> {
    // What a build overwrote stays as it is, but the version from before is handed over too.
    const rebuilt = steps.toReversed().flatMap((each) => each.rebuilt ?? []);
    const earlier = new Map([...rebuilt.map(({ name, before }) => [name, before] as const), ...kept]);
    // Any version that a background command met may be a save of the user's.
    for (const [at, { background, changes, rebuilt = [] }] of steps.entries())
      for (const { name, before } of background ? [...changes, ...rebuilt] : []) {
        const shown = [earlier.get(name), reverts.find((each) => each.name === name)?.after];
        if (!shown.some((each) => isDeepStrictEqual(each, before))) earlier.set(`${name}.~${at}~`, before);
      }
    const versions = [...reverts.flatMap(({ before, after }) => [before, after]), ...earlier.values()];
    const bytes = await contents.read([...new Set(versions.flatMap((each) => (each && "id" in each ? each.id : [])))]);
    const stateOf = (version: Version | null): FileState =>
      version && "id" in version
        ? { content: bytes.get(version.id) as Buffer, executable: (version.mode & 0o100) !== 0 }
        : version;

    // A save during a command looks like the command's own, so even what is replaced is not thrown away.
    const copies = await mkdtemp(path.join(store, "undo-"));
    for (const [folder, name, version] of [
      ...reverts.map(({ name, before }) => ["replaced", name, before] as const),
      ...[...earlier].map(([name, version]) => ["earlier", name, version] as const),
    ]) {
      if (!version || "link" in version) continue;
      const copy = path.join(copies, folder, name);
      await mkdir(path.dirname(copy), { recursive: true });
      await writeFile(copy, bytes.get(version.id) as Buffer);
    }

    await transact(
      reverts.map(({ name, before, after }) => ({
        path: path.join(dir, name),
        before: stateOf(before),
        after: access.withAccess(name, stateOf(after)),
      })),
    );
    // A private file must not come back readable to all.
    for (const { name, after } of reverts) if (after && "mode" in after) await chmod(path.join(dir, name), after.mode);
    const restored = reverts.map(({ name }) => name);
    for (const [name, key] of steps.flatMap(({ unlinked = [] }) => unlinked)) {
      // A link that has taken a folder's place leads elsewhere.
      const isBack = namesOf([name])[0] === name && (await plain.putBack(key, path.join(dir, name)));
      if (isBack) restored.push(name);
      else await plain.putBack(key, path.join(copies, "earlier", name));
    }
    // One that was only emptied has its files again, and those that were empty before are made next.
    for (const name of foldersSince(steps)) if (namesOf([name])[0] === name) await removeEmpty(dir, name);
    for (const [name, mode] of foldersBefore(steps)) {
      // The user may have put a file or a link in its way since.
      const folder = path.join(dir, name);
      if (namesOf([name])[0] !== name || !(await mkdir(folder, { recursive: true }).catch(() => undefined))) continue;
      await chmod(folder, mode);
      if (!restored.some((file) => file.startsWith(`${name}/`))) restored.push(`${name}/`);
    }
    const overwrites = steps.flatMap(({ overwritten = [] }) => overwritten);
    const current = steps[0]?.isRebuild ? now.linked : new Map<string, string>();
    restored.push(...(await undoOverwrites(overwrites, current, { dir, copies: plain, handed: copies, transact })));
    const left = new Set(steps.flatMap(({ changes }) => changes.map(({ name }) => name)));
    for (const name of restored) left.delete(name);
    log.append({ type: "undone", turn: (steps[0] as Step).turn, ...(left.size > 0 && { left: [...left] }) });
    turn = randomUUID();
    return { restored: restored.sort(), kept: [...kept.keys()].sort(), copies };
  }

  return {
    beginTurn(): void {
      turn = randomUUID();
    },
    unprotected: () => [...(last?.tooLarge ?? []), ...(last?.unheld ?? [])].map((name) => path.join(dir, name)),
    step: (work, options) => inOrder(() => step(work, options?.edits)),
    undo: (agrees) => inOrder(() => undo(agrees)),
    close: () =>
      inOrder(async () => {
        if (jobsTurn) await catchUp();
        plain.keepOnly(keysInHistory(log.read()), []);
        // A copy that stays costs only space.
      }).catch(() => {}),
  };
}
