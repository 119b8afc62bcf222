import { constants, existsSync } from "node:fs";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

const MESSAGES = `
  SELECT m.id, m.session_id, m.data, s.parent_id FROM message m LEFT JOIN session s ON s.id = m.session_id
  ORDER BY m.session_id, m.time_created, m.id`;

/** opencode's messages as JSON lines, each followed by its parts. */
export async function* readOpencodeRows(file: string): AsyncGenerator<string> {
  const { default: sqlite } = await import("node-sqlite3-wasm");
  // This SQLite reads a write-ahead log only under an exclusive lock, which must never be taken on the host's own file.
  const folder = await mkdtemp(path.join(tmpdir(), "devflow-opencode-"));
  try {
    const copy = path.join(folder, "db");
    for (const suffix of ["", "-wal"].filter((suffix) => existsSync(file + suffix)))
      await copyFile(file + suffix, copy + suffix, constants.COPYFILE_FICLONE);
    const database = new sqlite.Database(copy);
    try {
      database.exec(`
        PRAGMA locking_mode = EXCLUSIVE;
        CREATE TABLE IF NOT EXISTS session (id, parent_id);
        CREATE TABLE IF NOT EXISTS part (id, message_id, data)`);
      const messages = database.prepare(MESSAGES);
      try {
        for (const { data, ...row } of messages.iterate()) {
          yield lineOf({ table: "message", ...row }, data);
          const message_id = String(row.id);
          for (const part of database.all("SELECT data FROM part WHERE message_id = ? ORDER BY id", [message_id]))
            yield lineOf({ table: "part", message_id }, part.data);
        }
      } finally {
        messages.finalize();
      }
    } finally {
      database.close();
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** `data` is JSON text already, in which a line break can only be spacing. */
const lineOf = (columns: object, data: unknown): string =>
  `${JSON.stringify(columns).slice(0, -1)},"data":${String(data).replaceAll("\n", " ")}}`;
