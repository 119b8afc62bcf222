// Lets an agent's work in the user's own folder be taken back, whether a tool or a command did it.
import { randomUUID } from "node:crypto";
import { chmod, mkdir, mkdtemp, writeFile } from "node:fs/promises";
import path from "node:path";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { JsonLog } from "@devflow/core/log";
import { checkVersion } from "@devflow/core/version";
import { Contents } from "./contents.js";
import { changesBetween, type Entry, lastTurn, planUndo } from "./history.js";
import { type Scan, scan, type Version } from "./scan.js";

const FORMAT = 1;

type FileState = { content: Buffer; executable: boolean } | { link: string } | null;

interface CheckpointOptions {
  /** The folder to protect. It need not be a repository; if it is, its index, refs and stash are left alone. */
  dir: string;
  /** Names the chat or run. Its checkpoints outlast the process, and only one process may have them open. */
  id: string;
  /** Changes all of the files or none, as a batch editor's `transact` does. */
  transact(updates: { path: string; before: FileState; after: FileState }[]): Promise<void>;
  /** Hears once of each file or folder that is too large to keep. */
  onTooLarge?(names: string[]): void;
}

export interface Undone {
  restored: string[];
  /** Changed by someone else since, and so left with that change. */
  kept: string[];
  /** Holds `replaced/`, the restored files as they just were, and `earlier/`, the kept ones from before the turn. */
  copies: string;
}

export interface Checkpoints {
  /** The steps from here on are undone together. */
  beginTurn(): void;
  /**
   * Runs `work` and records what changed meanwhile. Changes between steps are the user's. Fails before `work` if no
   * checkpoint can be taken. What is written to ignored logs and build folders is recorded only for an edit.
   */
  step<T>(work: () => Promise<T> | T, options?: { isEdit?: boolean }): Promise<T>;
  /** The paths that the last checkpoint was too small for. Give them to `openShell` as `readOnly`. */
  unprotected(): string[];
  /** Takes back the last turn that changed a file. Nothing if there is none. */
  undo(): Promise<Undone | undefined>;
}

export function openCheckpoints({ dir, id, transact, onTooLarge }: CheckpointOptions): Checkpoints {
  const store = devflowHome("checkpoints", id);
  const contents = new Contents(dir, path.join(store, "contents"));
  const log = new JsonLog<Entry>(path.join(store, "steps.jsonl"), { version: FORMAT, strict: true, private: true });
  const scanFile = path.join(store, "before-step.json");
  let turn = randomUUID();
  let last: Scan | undefined;
  let saved: Scan | undefined;
  let isSettled = false;
  let queue: Promise<unknown> = Promise.resolve();

  async function look(): Promise<Scan> {
    // A file that goes away while it is read fails the first attempt.
    const now = await scan(dir, contents, last).catch(() => scan(dir, contents, last));
    const news = now.tooLarge.filter((name) => !last?.tooLarge.includes(name));
    if (news.length > 0) onTooLarge?.(news);
    last = now;
    return now;
  }

  /** Closes a step that a crash or a failure left open. */
  async function settle(): Promise<void> {
    if (isSettled) return;
    const stored = JSON.parse((await readTextIfPresent(scanFile)) ?? "null");
    checkVersion(scanFile, stored?.version, FORMAT);
    saved = stored
      ? { files: new Map(stored.files), leftOut: stored.leftOut, tooLarge: [], built: stored.built ?? [] }
      : undefined;
    last ??= saved;
    const open = log.read().at(-1);
    if (saved && open?.type === "began")
      log.append({ type: "ended", turn: open.turn, changes: changesBetween(saved, await look()), cutShort: true });
    isSettled = true;
  }

  function inOrder<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(settle).then(work);
    queue = result.catch(() => {});
    return result;
  }

  async function step<T>(work: () => Promise<T> | T, isEdit?: boolean): Promise<T> {
    const before = await look();
    if (!saved || changesBetween(saved, before).length > 0 || saved.files.size !== before.files.size) {
      await mkdir(store, { recursive: true, mode: 0o700 });
      await writeAtomic(scanFile, JSON.stringify({ version: FORMAT, ...before, files: [...before.files] }));
      saved = before;
    }
    log.append({ type: "began", turn });
    try {
      return await work();
    } finally {
      try {
        log.append({ type: "ended", turn, changes: changesBetween(before, await look(), isEdit) });
      } catch {
        isSettled = false;
      }
    }
  }

  async function undo(): Promise<Undone | undefined> {
    const steps = lastTurn(log.read());
    if (!steps[0]) return undefined;
    const { reverts, kept } = planUndo(steps, await look());
    const versions = [...reverts.flatMap(({ before, after }) => [before, after]), ...kept.values()];
    const bytes = await contents.read([...new Set(versions.flatMap((each) => (each && "id" in each ? each.id : [])))]);
    const stateOf = (version: Version | null): FileState =>
      version && "id" in version
        ? { content: bytes.get(version.id) as Buffer, executable: (version.mode & 0o100) !== 0 }
        : version;

    // A save during a command looks like the command's own, so even what is replaced is not thrown away.
    const copies = await mkdtemp(path.join(store, "undo-"));
    for (const [folder, name, version] of [
      ...reverts.map(({ name, before }) => ["replaced", name, before] as const),
      ...[...kept].map(([name, version]) => ["earlier", name, version] as const),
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
        after: stateOf(after),
      })),
    );
    // A private file must not come back readable to all.
    for (const { name, after } of reverts) if (after && "mode" in after) await chmod(path.join(dir, name), after.mode);
    log.append({ type: "undone", turn: steps[0].turn });
    turn = randomUUID();
    return { restored: reverts.map(({ name }) => name).sort(), kept: [...kept.keys()].sort(), copies };
  }

  return {
    beginTurn(): void {
      turn = randomUUID();
    },
    unprotected: () => (last?.tooLarge ?? []).map((name) => path.join(dir, name)),
    step: (work, options) => inOrder(() => step(work, options?.isEdit)),
    undo: () => inOrder(undo),
  };
}
