// Keeps models' and users' words from becoming HTML, images or headings in a pull request. Code is safe as it is.
const FENCED_BLOCK = /(?<![^\n])```[\w+#-]*\n(?:(?!.*```).*\n)*```(?![^\n])/.source;
const CODE_SPAN = /(?<![\\`])`[^`\n]+`(?!`)/.source;
const MARKUP = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|([<\\\\\`]|!(?=\\[)|~(?=~~)|^#)`, "gm");
const ESCAPED = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|\\\\([<\\\\\`!~#])`, "g");
const MENTION = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|(?<![\\w/])(@)(?=\\w)`, "g");
const HIDDEN = new RegExp(`${FENCED_BLOCK}|${CODE_SPAN}|(<!--[^]*?(?:-->|$))`, "g");

export const escapeMarkup = (text: string): string =>
  text.replaceAll(MARKUP, (code, mark) => (mark ? `\\${mark}` : code));

/** For a terminal, which shows every character as it is. */
export const unescapeMarkup = (text: string): string => text.replaceAll(ESCAPED, (code, mark) => mark ?? code);

/** A word joiner after the "@" cannot be seen, and keeps GitHub from notifying anyone. */
export const withoutMentions = (text: string): string =>
  text.replaceAll(MENTION, (code, mark) => (mark ? "@\u2060" : code));

/** Without what a reader of the page does not see: HTML comments, and characters that have no shape. */
export const withoutHiddenText = (text: string): string =>
  text
    .replaceAll(/\r\n?/g, "\n")
    .replaceAll(/[^\P{Cc}\n\t]|\p{Bidi_Control}|[\u{E0000}-\u{E007F}]/gu, "")
    .replaceAll(HIDDEN, (code, comment) => (comment ? "" : code));
