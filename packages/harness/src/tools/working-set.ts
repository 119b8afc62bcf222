import type { FileChange } from "@devflow/batch-edit";
import { relativePath } from "@devflow/core/paths";

const MARGIN_LINES = 8;
const KEPT_REGIONS = 12;

interface Region {
  file: string;
  from: number;
  to: number;
}

/** The places that an agent last edited, kept current as later edits move lines. A rollover carries them along. */
export class WorkingSet {
  #regions: Region[] = [];
  readonly files = new Set<string>();

  constructor(private readonly dir: string) {}

  record(changes: FileChange[]): void {
    for (const { path, edits, deleted, movedFrom } of changes) {
      const file = relativePath(this.dir, path);
      const gone = deleted ? file : movedFrom && relativePath(this.dir, movedFrom);
      this.#regions = this.#regions.filter((region) => region.file !== gone);
      if (gone) this.files.add(gone);
      const moved = (line: number): number =>
        edits.reduce((at, edit) => (edit.line < line ? at + edit.addedLines - edit.removedLines : at), line);
      const edited = edits.map(({ line, addedLines }) => ({ file, from: moved(line), to: moved(line) + addedLines }));
      const older = this.#regions.map((region) =>
        region.file === file ? { file, from: moved(region.from), to: moved(region.to) } : region,
      );
      const isApart = (old: Region): boolean =>
        old.file !== file || edited.every(({ from, to }) => old.to < from || to < old.from);
      this.#regions = [...edited, ...older.filter(isApart)].slice(0, KEPT_REGIONS);
      this.files.add(file);
    }
  }

  /** Targets for the read tool, newest first. */
  targets(): string[] {
    return this.#regions.map(
      ({ file, from, to }) => `${file}:${Math.max(1, from - MARGIN_LINES)}-${to + MARGIN_LINES}`,
    );
  }
}
