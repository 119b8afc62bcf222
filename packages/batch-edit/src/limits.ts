const MB = 1024 * 1024;

/** A batch past any of these is refused before it does the work. */
export const LIMITS = {
  entries: 10_000,
  files: 1000,
  /** Places replaced, once every `count` is added up. */
  matches: 200_000,
  /** Every `old_str` and `new_str` together. */
  requestBytes: 16 * MB,
  fileBytes: 64 * MB,
  /** All the files of one batch together. */
  batchBytes: 256 * MB,
  /** The old and new contents of one `transact` together. */
  transactionBytes: 1900 * MB,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
