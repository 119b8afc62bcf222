import path from "node:path/posix";

export interface Folder {
  name: string;
  parent?: Folder;
  folders: Map<string, Folder>;
  /** How many files it holds at any depth, and what they are worth together. */
  count: number;
  weight: number;
  isShown: boolean;
  /** The entries of the files that are named. */
  named: string[];
}

const newFolder = (name: string, parent?: Folder): Folder => ({
  name,
  parent,
  folders: new Map(),
  count: 0,
  weight: 0,
  isShown: !parent,
  named: [],
});

/** A project's folders, of which only some are shown. */
export class Tree {
  readonly root = newFolder(".");
  readonly #byPath = new Map([[".", this.root]]);

  get folders(): Folder[] {
    return [...this.#byPath.values()];
  }

  add(file: string, weight: number): Folder {
    const own = this.#folderAt(path.dirname(file));
    for (let folder: Folder | undefined = own; folder; folder = folder.parent) {
      folder.count++;
      folder.weight += weight;
    }
    return own;
  }

  /** A line for each folder that is shown, indented under its parent. `+N` counts the files that it leaves out. */
  render(folder = this.root, indent = "", prefix = ""): string[] {
    const shown = [...folder.folders.values()].filter(({ isShown }) => isShown);
    const rest = folder.count - folder.named.length - shown.reduce((sum, { count }) => sum + count, 0);
    const name = `${prefix}${quoted(folder.name)}/`;
    const [only] = shown;
    if (only && folder.parent && only.count === folder.count) return this.render(only, indent, name);
    const row = [name, ...folder.named.toSorted(), ...(rest > 0 ? [`+${rest}`] : [])].slice(folder.parent ? 0 : 1);
    const below = shown.flatMap((child) => this.render(child, folder.parent ? `${indent} ` : ""));
    return row.length > 0 ? [indent + row.join(" "), ...below] : below;
  }

  #folderAt(folderPath: string): Folder {
    const known = this.#byPath.get(folderPath);
    if (known) return known;
    const parent = this.#folderAt(path.dirname(folderPath));
    const folder = newFolder(path.basename(folderPath), parent);
    parent.folders.set(folder.name, folder);
    this.#byPath.set(folderPath, folder);
    return folder;
  }
}

export const quoted = (name: string): string => (/[\s\p{Cc}]/u.test(name) ? JSON.stringify(name) : name);
