import { clipAtWord } from "@devflow/core/words";

const TITLE_LENGTH = 72;
/** The sentences that fit a title, unless they are too short to say much. */
const WHOLE_SENTENCES = new RegExp(
  `^.{11,${TITLE_LENGTH - 2}}(?:(?<!\\b(?:e\\.g|i\\.e|vs|etc)|\\.)(?=\\. )|(?=。))`,
  "u",
);

/** The requirement's first line with a word in it, short enough for a commit subject. */
export function titleOf(requirement: string): string {
  const line = (/^.*[\p{L}\p{N}].*/mu.exec(requirement)?.[0] ?? requirement).trim().replace(/^#+\s*/, "");
  const clipped = clipAtWord(line, TITLE_LENGTH);
  return clipped === line ? line : (WHOLE_SENTENCES.exec(line)?.[0] ?? clipped);
}
