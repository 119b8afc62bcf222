import { styleText } from "node:util";

export type Paint = (text: string) => string;

/** The terminal's own sixteen colours suit light and dark themes. Pipes and `NO_COLOR` get none. */
const paint =
  (format: Parameters<typeof styleText>[0]): Paint =>
  (text) =>
    text && styleText(format, text, { stream: process.stdout });

export const bold: Paint = paint("bold");
export const dim: Paint = paint("dim");
export const italic: Paint = paint("italic");
export const underline: Paint = paint("underline");
export const struck: Paint = paint("strikethrough");
export const good: Paint = paint("green");
export const bad: Paint = paint("red");
export const care: Paint = paint("yellow");
export const accent: Paint = paint("cyan");
