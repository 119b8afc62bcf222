const TITLE_LENGTH = 72;

/** The requirement's first line with a word in it, short enough for a commit subject. */
export function titleOf(requirement: string): string {
  const line = [...(/^.*[\p{L}\p{N}].*/mu.exec(requirement)?.[0] ?? requirement).trim().replace(/^#+\s*/, "")];
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH - 3).join("")}...` : line.join("");
}
