import { createHash } from "node:crypto";
import { checkVersion } from "@devflow/core/version";
import type { Traits } from "./disk.js";
import { applyPatches, invertPatches, type Patch } from "./patch.js";

const VERSION = 2;

export interface JournalFile {
  path: string;
  /** SHA-256 of the content, or of a link's target; null where there is no file. */
  before: string | null;
  after: string | null;
  patches?: Patch[] | undefined;
  traits?: Traits | undefined;
  newTraits?: Traits | undefined;
  /** Where the new content waits for its rename. */
  temp?: string | undefined;
  /** Where the new content and the file trade places. The old file waits there until the batch has ended. */
  aside?: string | undefined;
  inPlace?: boolean | undefined;
}

export interface Batch {
  files: JournalFile[];
  /** Whole contents by hash: of files without patches, and of those written in place, which can be torn. */
  contents: Map<string, Buffer>;
  /** Folders that the batch makes. */
  folders: string[];
  /** Folders that give way to files, outermost first. */
  cleared: { path: string; mode: number }[];
  /** Set on a batch that stays out of the history: the records that it reverts, and the folders to remove if empty. */
  undoes?: { ids: string[]; folders: string[] } | undefined;
}

interface Header extends Omit<Batch, "contents"> {
  version: number;
  sizes: [hash: string, bytes: number][];
}

interface FirstVersionFile extends JournalFile {
  owner?: { mode: number; uid: number; gid: number };
  original?: string;
}

export function hashOf(content: Buffer | undefined): string | null {
  return content ? createHash("sha256").update(content).digest("hex") : null;
}

/** What a file held before the batch, given what it holds after. */
export function contentBefore({ contents }: Batch, file: JournalFile, after: Buffer): Buffer | undefined {
  if (file.before === null) return undefined;
  return contents.get(file.before) ?? applyPatches(after, invertPatches(file.patches ?? []));
}

/** A line of JSON, and after it the bytes of each whole content. */
export function encodeBatch({ contents, ...batch }: Batch): Buffer[] {
  const header: Header = {
    version: VERSION,
    ...batch,
    sizes: [...contents].map(([hash, { length }]) => [hash, length]),
  };
  return [Buffer.from(`${JSON.stringify(header)}\n`), ...contents.values()];
}

/** Throws a SyntaxError if the record was cut short. */
export function decodeBatch(source: string, bytes: Buffer): Batch {
  let offset = bytes.indexOf("\n") + 1 || bytes.length;
  const { version, sizes, ...batch }: Header = JSON.parse(bytes.toString("utf8", 0, offset));
  checkVersion(source, version, VERSION);
  if (version === 1) return fromFirstVersion(batch);
  const contents: Batch["contents"] = new Map();
  for (const [hash, size] of sizes) {
    contents.set(hash, bytes.subarray(offset, offset + size));
    offset += size;
  }
  if (offset > bytes.length) throw new SyntaxError(`${source} ends early`);
  return { ...batch, contents };
}

function fromFirstVersion(batch: Omit<Batch, "contents" | "cleared">): Batch {
  const contents: Batch["contents"] = new Map();
  const files = batch.files.map(({ owner, original, ...file }: FirstVersionFile) => {
    if (original !== undefined && file.before) contents.set(file.before, Buffer.from(original));
    return { ...file, traits: owner && { mode: owner.mode, owner }, inPlace: original !== undefined };
  });
  return { ...batch, files, contents, cleared: [] };
}
