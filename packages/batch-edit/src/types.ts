export interface Replacement {
  file_path: string;
  /** Text of the file as it is before the batch. Empty to create the file. */
  old_str: string;
  new_str: string;
  /** How many matches there must be; all are replaced. One if absent. */
  count?: number | undefined;
}

export const OPERATIONS = ["before", "after", "delete", "move", "rename"] as const;

/** A replacement, or an edit that names its place without quoting all of it. */
export interface Edit {
  file_path: string;
  old_str?: string | undefined;
  /** The last line of a place whose first line is `old_str`. */
  through?: string | undefined;
  /** A symbol, or line numbers such as `12-20`. With `old_str`, it is where that is sought. */
  at?: string | undefined;
  /** What to do at the place, if not to replace it. With no place, the whole file is meant. */
  op?: (typeof OPERATIONS)[number] | undefined;
  /** For `move` the new path, and for `rename` the new name. */
  new_str?: string | undefined;
  /** In place of `new_str`, lines to copy: `12-20` or `#symbol`, after a path if they are in another file. */
  from?: string | undefined;
  count?: number | undefined;
}

/** Finds the places that `at` names. Paths are absolute, lines count from 1, and a throw refuses with its message. */
export interface Locator {
  /** A symbol's lines in this text: `from` with its doc comment, `start` without. */
  symbolLines?(path: string, text: string, symbol: string): Promise<{ from: number; start: number; to: number }>;
  /**
   * Every place where the symbol's `name` stands, and the `text` to put there. Columns count UTF-16 units from 0.
   * `mentions` names the comments, strings and documents that keep the old name.
   */
  renameSites?(
    path: string,
    symbol: string,
    newName: string,
  ): Promise<{
    name: string;
    sites: { path: string; line: number; column: number; text: string }[];
    mentions?: string[];
  }>;
  /** Whether the model was last shown these lines of this text under these numbers. */
  isAsRead?(path: string, text: string, from: number, to: number): boolean;
}

/** `removedLines` lines of the old text, from `line` (counted from 1), became `addedLines` lines. */
export interface LineEdit {
  line: number;
  removedLines: number;
  addedLines: number;
}

export interface FileChange {
  /** Absolute, with links resolved. */
  path: string;
  created: boolean;
  deleted?: true;
  /** The file's old path, to which `edits` refer. */
  movedFrom?: string;
  edits: LineEdit[];
}

/** Looks at each changed file. What it returns is advice for the model, and never stops a batch. */
export interface Validator {
  name: string;
  /** `before` is empty for a new file. */
  validate(file: { path: string; before: string; after: string }): string[] | Promise<string[]>;
}

export type FailureCode =
  | "no-match"
  | "already-applied"
  | "line-numbers"
  | "depends-on-entry"
  | "wrong-count"
  | "bad-address"
  | "stale-address"
  | "overlap"
  | "no-change"
  | "bad-text"
  | "file-exists"
  | "missing-file"
  | "unfit-file"
  | "forbidden"
  | "limit"
  | "not-written";

export interface Failure {
  /** Positions in the batch, from 0. Empty when no entry is at fault, as with a full disk. */
  entries: number[];
  path?: string;
  code: FailureCode;
  message: string;
}

export type BatchResult =
  | { status: "applied"; files: FileChange[]; advice: string[] }
  | { status: "previewed"; files: FileChange[]; advice: string[]; diff: string }
  | { status: "refused"; failures: Failure[] };

/** A file, or a symbolic link. Without `executable`, a file's mode is neither checked nor changed. `access` is for a new file. */
export type FileState =
  { content: Buffer; executable?: boolean | undefined; access?: object | undefined } | { link: string };

/** One path of a transaction. `null` stands for no file. */
export interface FileUpdate {
  /** Absolute. No link below the root is followed. */
  path: string;
  /** What must be there now. Not checked if absent. */
  before?: FileState | null | undefined;
  after: FileState | null;
}

/** A committed batch that can still be undone. */
export interface PastBatch {
  /** ISO 8601. */
  time: string;
  files: string[];
}

/** What became of a batch that a crash cut short. */
export interface Recovery {
  outcome: "rolled-back" | "completed";
  files: string[];
  /** Files that someone changed after the crash, left as they were found, and copies kept of their changes. */
  kept: string[];
}
