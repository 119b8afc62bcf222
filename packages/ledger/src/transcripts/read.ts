import { MAX_LINE_BYTES, readLines } from "./lines.js";
import { lineParser } from "./parse-line.js";
import { BUILT_IN_READERS } from "./readers/index.js";
import type { JsonObject, LineReader, TranscriptEvent, TranscriptReader } from "./readers/types.js";

/** A file with this many strange lines before any that tells its format is no transcript. */
const LINES_TO_RECOGNISE = 200;

interface SkippedLines {
  /** Not a JSON object, or past the size limit. */
  torn: number;
  unknown: number;
}

/** Hosts write any number of titles and snapshots before the first message, and many files hold nothing else. */
const isHostLine = (line: JsonObject): boolean => BUILT_IN_READERS.some((reader) => reader.open()(line) !== undefined);

/** The file's lines. An indented JSON document counts as one line. */
async function* readRecords(file: string): AsyncGenerator<(Buffer | undefined)[]> {
  let isDocument: boolean | undefined;
  let size = 0;
  const parts: Buffer[] = [];
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      if (isDocument !== undefined) break;
      const start = line?.toString("utf8", 0, 80).trim();
      if (start !== "") isDocument = start === "{";
    }
    if (!isDocument) {
      yield lines;
      continue;
    }
    const part = Buffer.concat(lines.filter((line) => line !== undefined));
    size += part.length;
    if (size > 2 * MAX_LINE_BYTES || lines.includes(undefined)) throw new Error("it is a JSON document over 64 MiB");
    parts.push(part);
  }
  if (isDocument) yield [Buffer.concat(parts)];
}

/** Streams a file's events to the sink that `begin` makes for its format, if it holds a conversation in a known one. */
export async function readTranscript(
  file: string,
  readers: readonly TranscriptReader[],
  begin: (reader: TranscriptReader) => (event: TranscriptEvent) => void,
): Promise<SkippedLines | "no-conversation" | "unknown-format"> {
  const skipped: SkippedLines = { torn: 0, unknown: 0 };
  const waiting: JsonObject[] = [];
  let strange = 0;
  let parse = lineParser();
  let accept: ((line: JsonObject) => void) | undefined;
  const connect = (read: LineReader, sink: (event: TranscriptEvent) => void) => (line: JsonObject) => {
    const events = read(line);
    if (!events) skipped.unknown++;
    else for (const event of events) sink(event);
  };

  for await (const lines of readRecords(file)) {
    for (const bytes of lines) {
      const line = bytes && parse(bytes);
      if (line === "blank") continue;
      if (!line) skipped.torn++;
      else if (accept) accept(line);
      else {
        const reader = readers.find((candidate) => candidate.recognises(line));
        if (reader) {
          parse = lineParser(reader.shortcut);
          accept = connect(reader.open(), begin(reader));
          for (const held of [...waiting.splice(0), line]) accept(held);
        } else {
          if (waiting.length < LINES_TO_RECOGNISE) waiting.push(line);
          if (!isHostLine(line)) strange++;
        }
      }
      if (!accept && strange + skipped.torn > LINES_TO_RECOGNISE) return "unknown-format";
    }
  }
  if (accept) return skipped;
  return waiting.length > strange || strange + skipped.torn === 0 ? "no-conversation" : "unknown-format";
}
