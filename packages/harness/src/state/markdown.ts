// Keeps models' and users' words from becoming HTML, images or headings in a pull request. Code is safe as it is.
const FENCED_BLOCK = /(?<![^\n])```[\w+#-]*\n(?:(?!.*```).*\n)*```(?![^\n])/.source;
const CODE_SPAN = /(?<![\\`])`[^`\n]+`(?!`)/.source;
const MARKUP = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|([<\\\\\`]|!(?=\\[)|~(?=~~)|^#)`, "gm");
const ESCAPED = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|\\\\([<\\\\\`!~#])`, "g");

export const escapeMarkup = (text: string): string =>
  text.replaceAll(MARKUP, (code, mark) => (mark ? `\\${mark}` : code));

/** For a terminal, which shows every character as it is. */
export const unescapeMarkup = (text: string): string => text.replaceAll(ESCAPED, (code, mark) => mark ?? code);
