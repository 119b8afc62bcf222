import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { constants, createGunzip } from "node:zlib";
import { Decompress } from "fzstd";
import { readOpencodeRows } from "./opencode-database.js";

const CHUNK_BYTES = 256 * 1024;
/** Longer lines are skipped unread, which bounds memory whatever the file holds. */
export const MAX_LINE_BYTES = 32 * 1024 * 1024;
const GZIP_MAGIC = 0x1f8b;
const ZSTD_MAGIC = 0x28b52ffd;
const SQLITE_MAGIC = "SQLite format 3\0";
/** Transcripts pack so well that a whole chunk could unpack to hundreds of megabytes. */
const ZSTD_SLICE_BYTES = 4096;
const NEWLINE = 0x0a;

/**
 * The file's lines, a chunk's worth at a time, unpacked if the content is gzip or zstd. An overlong line is undefined.
 * The bytes are overwritten by the next chunk.
 */
export async function* readLines(file: string): AsyncGenerator<(Buffer | undefined)[]> {
  let partial: Buffer[] = [];
  let partialBytes = 0;
  const finishLine = (end: Buffer): Buffer | undefined => {
    if (partialBytes === 0) return end;
    const line = partialBytes + end.length > MAX_LINE_BYTES ? undefined : Buffer.concat([...partial, end]);
    partial = [];
    partialBytes = 0;
    return line;
  };

  for await (const chunk of readChunks(file)) {
    const lines: (Buffer | undefined)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      lines.push(finishLine(chunk.subarray(start, end)));
      start = end + 1;
    }
    partialBytes += chunk.length - start;
    if (start < chunk.length && partialBytes <= MAX_LINE_BYTES) partial.push(Buffer.from(chunk.subarray(start)));
    yield lines;
  }
  yield [finishLine(Buffer.alloc(0))];
}

/** Blocking reads into one buffer cost a fraction of a stream's. The event loop gets a turn after each. */
async function* readChunks(file: string): AsyncGenerator<Buffer> {
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let size = readSync(descriptor, buffer);
    if (size > 1 && buffer.readUInt16BE() === GZIP_MAGIC) {
      // A cut archive gives what it holds. Other errors reach the consumer through the last stream.
      const gunzip = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
      yield* pipeline(createReadStream(file), gunzip, () => {});
      return;
    }
    if (buffer.toString("latin1", 0, Math.min(size, SQLITE_MAGIC.length)) === SQLITE_MAGIC) {
      for await (const row of readOpencodeRows(file)) yield Buffer.from(`${row}\n`);
      return;
    }
    if (size > 3 && buffer.readUInt32BE() === ZSTD_MAGIC) {
      yield* unpackZstd(file);
      return;
    }
    for (; size > 0; size = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}

async function* unpackZstd(file: string): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = [];
  const unpacker = new Decompress((block) => blocks.push(Buffer.from(block)));
  for await (const slice of createReadStream(file, { highWaterMark: ZSTD_SLICE_BYTES })) {
    unpacker.push(slice);
    yield* blocks.splice(0);
  }
  unpacker.push(new Uint8Array(), true);
  yield* blocks;
}
