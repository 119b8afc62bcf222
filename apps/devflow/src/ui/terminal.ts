import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { stripVTControlCharacters } from "node:util";

export const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Whether the whole terminal is ours to draw on. A background job that took the keyboard would be stopped. */
export function hasScreen(): boolean {
  if (!hasTerminal() || !process.stdout.isTTY || process.env.TERM === "dumb") return false;
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", String(process.pid)], { encoding: "utf8" });
  return !stdout || stdout.includes("+");
}

/** A model's or a repository's text, with nothing left in it that could steer the terminal or hide part of a line. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "");
}

export function ringBell(): void {
  if (process.stderr.isTTY) process.stderr.write("\u0007");
}

/** One line from the user, or undefined if they press Ctrl-C or Ctrl-D, or the signal aborts. */
export async function askLine(prompt: string, signal?: AbortSignal): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => lines.once("close", () => resolve(undefined)));
  try {
    const answer = await Promise.race([lines.question(plainText(prompt), { signal }).catch(() => undefined), closed]);
    return answer?.trim();
  } finally {
    lines.close();
  }
}

/** The way to the user. */
export interface Dialogue {
  say(text: string): void;
  /** `hint` says what to type. Undefined means that no answer will come. */
  ask(question: string, hint: string, signal?: AbortSignal): Promise<string | undefined>;
}

const direct: Dialogue = {
  say: (text) => console.error(plainText(text)),
  ask(question, hint, signal): Promise<string | undefined> {
    direct.say(question);
    return askLine(`${hint}: `, signal);
  },
};
let dialogue = direct;

/** Whatever holds the keyboard must also carry every message and question, until it calls this with nothing. */
export function talkThrough(next: Dialogue = direct): void {
  dialogue = next;
}

export const say: Dialogue["say"] = (text) => dialogue.say(text);

export const ask: Dialogue["ask"] = async (...given) => (hasTerminal() ? dialogue.ask(...given) : undefined);

/** True for a yes, false for a no, and undefined for other words. */
export function yesOrNo(answer = ""): boolean | undefined {
  return /^(y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : undefined;
}

export async function confirm(question: string, about?: { signal?: AbortSignal }): Promise<boolean> {
  return yesOrNo(await ask(question, "[y/N]", about?.signal)) ?? false;
}
