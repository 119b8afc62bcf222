import type { Region } from "../common/types.js";

interface SeenFile {
  lines: string[];
  shown: boolean[];
  /** The range last answered with a pointer. */
  pointedAt?: string;
}

/** Which lines a conversation already holds. It follows them as edits elsewhere in the file move them. */
export class SeenLines {
  readonly #files = new Map<string, SeenFile>();

  clear(): void {
    this.#files.clear();
  }

  /** `lines` is the whole file as it is now. Asking twice running gets false, in case the text has left the context. */
  has({ file, from, to }: Region, lines: string[]): boolean {
    const seen = this.#current(file, lines);
    const range = `${from}-${to}`;
    const known = seen.pointedAt !== range && !seen.shown.slice(from - 1, to).includes(false);
    seen.pointedAt = known ? range : undefined;
    return known;
  }

  add({ file, from, to }: Region, lines: string[]): void {
    this.#current(file, lines).shown.fill(true, from - 1, to);
  }

  #current(file: string, lines: string[]): SeenFile {
    const before = this.#files.get(file) ?? { lines: [], shown: [] };
    const shortest = Math.min(lines.length, before.lines.length);
    let [head, tail] = [0, 0];
    while (head < shortest && lines[head] === before.lines[head]) head++;
    if (head === lines.length && head === before.lines.length) return before;
    while (tail < shortest - head && lines.at(-1 - tail) === before.lines.at(-1 - tail)) tail++;
    // The lines on each side of the change count as new too, since a deletion leaves no line of its own.
    const shown = lines.map((_, index) => {
      if (index < head - 1) return before.shown[index] ?? false;
      return index > lines.length - tail && (before.shown[index - lines.length + before.lines.length] ?? false);
    });
    const now = { lines, shown };
    this.#files.set(file, now);
    return now;
  }
}
