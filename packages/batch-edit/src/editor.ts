import path from "node:path";
import { codeOf, DevflowError, messageOf } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { isInside, relativePath, resolveLinks } from "@devflow/core/paths";
import { adviceOn } from "./explain/advice.js";
import type { AddressSources } from "./plan/address.js";
import { lineEdits } from "./plan/line-edits.js";
import { fileChanges, type Plan, type PlannedChange, planBatch } from "./plan/plan.js";
import { createPolicy, type PolicyOptions } from "./policy.js";
import { commit } from "./store/commit.js";
import { watchDisplaced } from "./store/displaced.js";
import { withinRoots } from "./store/hard-links.js";
import { Journal } from "./store/journal.js";
import { recoverAll } from "./store/recover.js";
import { accessOf, transact } from "./store/transact.js";
import { describeBatch, undo } from "./store/undo.js";
import type {
  BatchResult,
  Edit,
  Failure,
  FileChange,
  FileUpdate,
  Locator,
  PastBatch,
  Recovery,
  Validator,
} from "./types.js";

export interface BatchEditorOptions extends PolicyOptions {
  /** Editors that share a journal take turns. By default all of a user's editors share one, in DevFlow's home. */
  journalDir?: string | undefined;
  validators?: Validator[] | undefined;
  /** Lets edits name their place with `at`. */
  locator?: Locator | undefined;
  /** `contents` has each changed file's bytes, in the same order. */
  onCommit?: ((changes: FileChange[], contents: { before?: Buffer; after?: Buffer }[]) => unknown) | undefined;
}

interface ApplyOptions extends Pick<AddressSources, "confirmLines"> {
  /** Returns the diff and the validators' advice, and writes nothing. */
  dryRun?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface BatchEditor {
  /** Where relative paths start, if they are accepted. */
  readonly cwd: string | undefined;
  readonly locator: Locator;
  /** Applies every edit or none. A refusal is a result, not an error. */
  apply(edits: Edit[], options?: ApplyOptions): Promise<BatchResult>;
  /** Creates or overwrites a file. An existing one keeps its line endings and BOM. */
  write(file: string, content: string, options?: ApplyOptions): Promise<BatchResult>;
  /**
   * Gives each path its new state, or throws and changes none. For programs: only the roots are checked, not the
   * protected names or the guard, and `undo` does not cover it.
   */
  transact(updates: FileUpdate[], options?: { signal?: AbortSignal | undefined }): Promise<void>;
  /** The owner, ACL and attributes of those files that have unusual ones, as JSON for a later `transact`. */
  accessOf(files: string[]): Promise<Map<string, object>>;
  /** Reverts the last batches under the roots, or throws and reverts none. */
  undo(count?: number): Promise<PastBatch[]>;
  /** The batches that can be undone, newest first. */
  history(): PastBatch[];
  /** Ends batches that a crash cut short. Every write does this first; call it at start-up, before files are read. */
  recover(): Promise<Recovery[]>;
  /** A real path as replies name it. */
  nameOf(file: string): string;
}

export function createBatchEditor(options: BatchEditorOptions): BatchEditor {
  const { validators = [], locator = {}, onCommit } = options;
  const realPath = (folder: string): string => resolveLinks(path.resolve(folder));
  const cwd = options.cwd === undefined ? undefined : realPath(options.cwd);
  const journal = new Journal(path.resolve(options.journalDir ?? devflowHome("journal")), options.roots.map(realPath));
  const nameOf = (file: string): string =>
    cwd && path.isAbsolute(file) && isInside(cwd, file) ? relativePath(cwd, file) : file;
  let queue: Promise<unknown> = Promise.resolve();

  /** Calls of this editor wait in order of arrival; other editors and processes wait at the lock. */
  function inTurn<T>(work: (lost: AbortSignal, recoveries: Recovery[]) => Promise<T> | T): Promise<T> {
    const turn = queue.then(async () => {
      const { withLock } = await import("@devflow/core/lock");
      let locked = false;
      let done: { value: T } | undefined;
      await withLock(path.join(journal.dir, "edit"), async (lost) => {
        locked = true;
        done = { value: await work(lost, await recoverAll(journal)) };
      }).catch((error: unknown) => {
        // Failing to release the lock undoes nothing, so it must not be reported as a failed edit.
        if (done) return;
        if (locked || error instanceof DevflowError) throw error;
        const message = `The journal cannot be kept in ${journal.dir} (${messageOf(error)}). Set DEVFLOW_HOME to a folder that this user can write`;
        throw new DevflowError("no-journal", message, { cause: error });
      });
      return done?.value as T;
    });
    queue = turn.catch(() => {});
    return turn;
  }

  async function run(
    edits: (Edit & { overwrite?: boolean })[],
    { dryRun, signal, confirmLines }: ApplyOptions = {},
  ): Promise<BatchResult> {
    const makePlan = (): Promise<Plan> =>
      planBatch(edits, { judge: createPolicy(options), cwd, locator, confirmLines });
    const isSound = (plan: Plan): boolean => plan.failures.length === 0 && plan.misses.length === 0;
    const planAndCommit = async (lost: AbortSignal): Promise<Plan> => {
      const plan = await makePlan();
      if (isSound(plan) && plan.changes.length > 0) {
        const changes = await withinRoots(await fileChanges(plan.changes), options.roots.map(realPath));
        await commit(journal, changes, { signals: signal ? [lost, signal] : [lost] });
      }
      return plan;
    };

    let plan: Plan;
    try {
      plan = dryRun ? await queue.then(makePlan) : await inTurn(planAndCommit);
    } catch (error) {
      if (codeOf(error) === "outcome-unknown") throw error;
      return { status: "refused", failures: [{ entries: [], code: "not-written", message: messageOf(error) }] };
    }
    if (!isSound(plan)) return { status: "refused", failures: await failuresOf(plan) };
    if (plan.changes.length === 0 && !edits[0]?.overwrite) {
      const message = edits.length > 0 ? "new_str is the same as old_str" : "The batch has no entries.";
      return { status: "refused", failures: [{ entries: [...edits.keys()], code: "no-change", message }] };
    }

    const files = plan.changes.map(describeChange);
    const advice = plan.notes;
    for (const change of plan.changes) {
      for (const note of await adviceOn(change, validators)) advice.push(`${nameOf(change.path)}: ${note}`);
    }
    if (dryRun) {
      const { unifiedDiff } = await import("./explain/diff.js");
      const diff = plan.changes.map((change) => unifiedDiff(change, nameOf)).join("");
      return { status: "previewed", files, advice, diff };
    }
    try {
      const contents = plan.changes.map(({ before, after }) => ({ before: before?.content, after }));
      await onCommit?.(files, contents);
    } catch (error) {
      advice.push(`The batch is written, but onCommit failed: ${messageOf(error)}`);
    }
    return { status: "applied", files, advice };
  }

  return {
    cwd,
    locator,
    nameOf,
    apply: run,
    write: (file, content, applyOptions) =>
      run([{ file_path: file, old_str: "", new_str: content, overwrite: true }], applyOptions),
    transact: (updates, { signal } = {}) =>
      inTurn((lost) => transact(journal, options.roots, updates, signal ? [lost, signal] : [lost])),
    accessOf: (files) => accessOf(journal, files),
    undo: (count = 1) => inTurn((lost) => undo(journal, count, lost)),
    history: () => Array.from(journal.history(), describeBatch),
    async recover(): Promise<Recovery[]> {
      watchDisplaced(journal.dir);
      return journal.unfinished().length > 0 ? inTurn((_, recoveries) => recoveries) : [];
    },
  };
}

function describeChange({ path: file, movedFrom, before, after, patches }: PlannedChange): FileChange {
  const edits = lineEdits(before?.content ?? Buffer.alloc(0), patches);
  return { path: file, created: !before, edits, ...(!after && { deleted: true }), ...(movedFrom && { movedFrom }) };
}

async function failuresOf({ failures, misses }: Plan): Promise<Failure[]> {
  const { explainMisses } = await import("./explain/misses.js");
  return [...failures, ...explainMisses(misses)].sort((a, b) => (a.entries[0] ?? -1) - (b.entries[0] ?? -1));
}
