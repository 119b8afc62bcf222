// Finds credentials in a text with secretlint's recommended rules. They are called directly: its engine keeps a
// profile of every file for ever, and searches that for each new one.
import { closeSync, constants, openSync, readSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { codeOf } from "@devflow/core/errors";
import { isLocalAddress, keysIn } from "../environment/secrets.js";
import { hintPattern } from "./hints.js";
import { passwordsInSettings } from "./passwords.js";

type Scan = (file: string, content: string) => string[];
type Finding = { range: readonly [number, number] };

const PIECE_BYTES = 1024 * 1024;
/** How far a secret can reach from its hint. The longest is a private key. */
const REACH = { before: 1024, after: 12_000 };
/** Windows PowerShell writes UTF-16 when output is sent to a file. */
const UTF16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
/** Past so many, a file is plainly full of them. */
const MOST_SECRETS = 1000;

/** Too short or too regular to have been issued, as in tests and samples. */
export const isMadeUp = (key: string): boolean => !/\d/.test(key) || /(.)\1{7}|example/i.test(key);

async function loadScanner(): Promise<Scan> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  let findings: Finding[] = [];
  const context = { createTranslator: () => () => "", report: (finding: Finding) => findings.push(finding) };
  const scanners = rules.filter(({ meta }) => meta.type === "scanner").map((rule) => rule.create(context as never, {}));
  return (file, content) => {
    findings = [];
    // With any other extension a rule would open the file itself.
    const ext = path.extname(file) === ".json" ? ".json" : "";
    for (const scanner of scanners) scanner.file?.({ content, filePath: file, ext } as never);
    const found = findings.map(({ range }) => content.slice(...range));
    return [
      ...found.filter((text) => !(/^[\w+:]+:\/\//.test(text) && isLocalAddress(text))),
      ...keysIn(content).filter((key) => !isMadeUp(key)),
      ...passwordsInSettings(file, content),
    ];
  };
}

let scanner: Promise<Scan> | undefined;

/** The stretches of a text around its hints. */
function* suspectParts(text: string): Generator<string> {
  let [from, to] = [0, 0];
  for (const { index } of text.matchAll(hintPattern())) {
    if (index - REACH.before > to) {
      if (to > 0) yield text.slice(from, to);
      from = index - REACH.before;
    }
    to = index + REACH.after;
  }
  if (to > 0) yield text.slice(from, to);
}

/** A file's text, in pieces that overlap by more than any secret's length. */
function* piecesOf(file: string): Generator<string> {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(PIECE_BYTES);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let text = "";
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      decoder ??= new TextDecoder(UTF16_MARKS[buffer.toString("hex", 0, Math.min(size, 2))]);
      text = text.slice(-REACH.before - REACH.after) + decoder.decode(buffer.subarray(0, size), { stream: true });
      yield text;
    }
  } finally {
    closeSync(descriptor);
  }
}

interface SearchOptions {
  /** The search does not keep DevFlow from ending. */
  background?: boolean;
  /** Rewrites each piece of text before it is searched. */
  prepare?: (text: string) => string;
}

/** The keys, tokens and passwords in a file of any size and kind. A development database's login does not count. */
export async function secretsInFile(file: string, { background, prepare }: SearchOptions = {}): Promise<string[]> {
  scanner ??= loadScanner();
  const scan = await scanner;
  const found = new Set<string>();
  try {
    for (const piece of piecesOf(file)) {
      const text = prepare?.(piece) ?? piece;
      // The rule for Google's key files parses the whole.
      const parts = path.extname(file) === ".json" && text.length < PIECE_BYTES / 16 ? [text] : suspectParts(text);
      // A copy, as a slice would keep its whole piece in memory.
      for (const part of parts) for (const secret of scan(file, part)) found.add(Buffer.from(secret).toString());
      if (found.size > MOST_SECRETS) break;
      if (background) await setTimeout(0, undefined, { ref: false });
    }
  } catch (error) {
    // What cannot be read cannot leak.
    if (!["ENOENT", "ENOTDIR", "EISDIR", "EACCES", "EPERM"].includes(codeOf(error) ?? "")) throw error;
  }
  return [...found];
}
