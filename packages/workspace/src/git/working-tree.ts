import { git, gitPaths } from "./git.js";
import { type IndexVariables, resetFiles, restoreWith, type Snapshot, stageAll, withSpareIndex } from "./tree.js";

/** A working tree that is looked at again and again. With an index of its own, one call to git shows it unchanged. */
export class WorkingTree {
  /** What the index holds. */
  #tree: Snapshot | undefined;
  /** New files that snapshots leave out. */
  #unstaged = new Set<string>();
  #files: string[] = [];

  private constructor(
    private readonly dir: string,
    private readonly env: IndexVariables,
  ) {}

  static open<T>(dir: string, work: (tree: WorkingTree) => Promise<T>): Promise<T> {
    return withSpareIndex((env) => work(new WorkingTree(dir, env)));
  }

  /** The files that git does not ignore, as last seen. */
  get files(): string[] {
    return this.#files;
  }

  async #isUnchanged(): Promise<boolean> {
    const rows = await gitPaths(this.dir, ["ls-files", "--modified", "--others", "--exclude-standard"], this.env);
    return rows.every((file) => this.#unstaged.has(file));
  }

  async #stage(): Promise<Snapshot> {
    this.#tree = undefined;
    const { files, unstaged } = await stageAll(this.dir, this.env);
    [this.#files, this.#unstaged] = [files, new Set(unstaged)];
    this.#tree = await git(this.dir, ["write-tree"], this.env);
    return this.#tree;
  }

  async snapshot(): Promise<Snapshot> {
    return this.#tree && (await this.#isUnchanged()) ? this.#tree : this.#stage();
  }

  /** Makes the working tree equal to `target`, apart from ignored files. */
  async restore(target: Snapshot): Promise<void> {
    if (this.#tree === target) {
      await resetFiles(this.dir, target, this.env);
      if (await this.#isUnchanged()) return;
    }
    if ((await this.#stage()) === target) return;
    await resetFiles(this.dir, target, this.env);
    [this.#tree, this.#files] = [target, await gitPaths(this.dir, ["ls-files"], this.env)];
  }

  /** Makes only `paths` equal to `target`, deleting those that it lacks. Nothing may have changed since the last look. */
  restorePaths(target: Snapshot, paths: string[]): Promise<void> {
    return restoreWith(this.dir, target, paths, this.env);
  }
}
