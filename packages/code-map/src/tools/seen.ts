import { diffArrays } from "diff";
import { Source } from "../files/source.js";

/** A file that changed by more lines than this is taken as new, since comparing it would take seconds. */
const MAX_CHANGED_LINES = 1000;

interface LineState {
  /** The number by which the model last heard of the line. */
  number?: number;
  /** The number under which it was shown exactly. A search shows a line without its indentation. */
  readAs?: number;
  /** The number by which it was named as a symbol's first or last line, without its text. */
  edge?: number;
  /** Written since the file was first shown, and not shown since. */
  isNew?: boolean;
}

/** Which lines a conversation already holds. It follows them as edits move them. */
export class SeenLines {
  readonly #files = new Map<string, { lines: string[]; states: (LineState | undefined)[] }>();

  /** Call it when the conversation starts afresh. */
  clear(): void {
    this.#files.clear();
  }

  /** Whether `from` and `to` were last shown under these numbers, and no line between them has changed or moved. */
  isCurrent(file: string, text: string, from: number, to: number): boolean {
    if (!this.knows(file) || from > to) return false;
    const states = this.#follow(file, new Source(file, Buffer.from(text)).lines);
    if ([from, to].some((line) => states[line - 1]?.number !== line && states[line - 1]?.edge !== line)) return false;
    return states
      .slice(from - 1, to)
      .every((state, index) => !state?.isNew && (state?.number ?? from + index) === from + index);
  }

  knows(file: string): boolean {
    return this.#files.has(file);
  }

  stateOf({ file, lines }: Source, line: number): Readonly<LineState> | undefined {
    return this.knows(file) ? this.#follow(file, lines)[line - 1] : undefined;
  }

  /** Records that the model was told the line's number and, if `exactly`, its whole text. */
  add({ file, lines }: Source, line: number, exactly: boolean): void {
    const states = this.#follow(file, lines);
    states[line - 1] = { number: line, readAs: exactly ? line : states[line - 1]?.readAs };
  }

  /** Records that the model was told where a symbol begins and ends. */
  addEdges({ file, lines }: Source, from: number, to: number): void {
    const states = this.#follow(file, lines);
    for (const line of [from, to]) states[line - 1] = { ...states[line - 1], edge: line };
  }

  #follow(file: string, lines: string[]): (LineState | undefined)[] {
    const before = this.#files.get(file);
    if (before?.lines === lines) return before.states;
    const states = new Array<LineState | undefined>(lines.length).fill(before && { isNew: true });
    let [old, now] = [0, 0];
    const changes = before && diffArrays(before.lines, lines, { maxEditLength: MAX_CHANGED_LINES });
    for (const { added, removed, count } of changes ?? []) {
      for (let at = 0; at < count && !added && !removed; at++) states[now + at] = before?.states[old + at];
      if (!added) old += count;
      if (!removed) now += count;
    }
    this.#files.set(file, { lines, states });
    return states;
  }
}
