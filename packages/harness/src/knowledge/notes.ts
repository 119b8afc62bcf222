// A note is a Markdown file in .devflow/knowledge whose front matter ties it to code. People may edit it.
import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { readText, writeAtomic } from "@devflow/core/files";
import { confine } from "@devflow/core/paths";
import { checkVersion } from "@devflow/core/version";
import { CORE_SCHEMA, dump, load } from "js-yaml";
import * as z from "zod";
import type { NoteDraft } from "../state/fields.js";

export const KNOWLEDGE_DIR = ".devflow/knowledge";
const NOTE_VERSION = 1;

export type Note = Required<NoteDraft>;

const names = z.union([z.array(z.string()), z.string().transform((text) => text.split(/\s*,\s*/))]).nullish();
const frontMatter = z.object({
  version: z.int().optional(),
  paths: names,
  symbols: names,
});

function parseNote(name: string, content: string): Note {
  const [, head = "", body = content] = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)([\s\S]*)/.exec(content) ?? [];
  const keys = Object.entries(load(head, { schema: CORE_SCHEMA }) ?? {}).map(([key, value]) => [
    key.toLowerCase(),
    value,
  ]);
  const parsed = frontMatter.safeParse(Object.fromEntries(keys));
  if (!parsed.success) throw inputError("bad-note", z.prettifyError(parsed.error));
  checkVersion("The note", parsed.data.version, NOTE_VERSION);
  return { name, paths: parsed.data.paths ?? [], symbols: parsed.data.symbols ?? [], text: body.trim() };
}

async function noteFiles(root: string): Promise<string[]> {
  const dir = path.join(root, KNOWLEDGE_DIR);
  return existsSync(dir) ? (await readdir(dir)).filter((file) => /\.md$/i.test(file)).sort() : [];
}

/** Notes of several checkouts; for one name, the later checkout wins. An unreadable note is reported and left alone. */
export async function loadNotes(roots: string[], warn: (message: string) => void): Promise<Note[]> {
  const notes = new Map<string, Note>();
  for (const root of roots) {
    for (const file of await noteFiles(root)) {
      const name = path.parse(file).name.toLowerCase();
      try {
        notes.set(name, parseNote(name, await readText(confine(root, `${KNOWLEDGE_DIR}/${file}`))));
      } catch (error) {
        warn(`Skipped the note ${KNOWLEDGE_DIR}/${file}: ${messageOf(error)}`);
      }
    }
  }
  return [...notes.values()];
}

/** Writes the note over any of its name; empty text deletes it. */
export async function saveNote(root: string, { name, paths, symbols = [], text }: NoteDraft): Promise<void> {
  const existing = (await noteFiles(root)).find((file) => file.toLowerCase() === `${name}.md`);
  const file = confine(root, `${KNOWLEDGE_DIR}/${existing ?? `${name}.md`}`);
  if (!text.trim()) return rm(file, { force: true });
  await writeAtomic(file, `---\n${dump({ version: NOTE_VERSION, paths, symbols })}---\n${text.trim()}\n`);
}
