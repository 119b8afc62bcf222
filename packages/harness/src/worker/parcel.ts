// A run between two stages, as one encrypted file under a ref of the repository's remote.
// Whoever reads the remote must not see the conversations, and whoever writes to it must not forge an approval.
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { inputError } from "@devflow/core/errors";
import { writeAtomic } from "@devflow/core/files";
import { checkVersion } from "@devflow/core/version";
import { findCommit, git, tryGit } from "@devflow/workspace";
import { fetchRef, remoteGit } from "../batch/remote.js";

const PARCEL_VERSION = 1;
const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const FILE = "parcel";

export interface Parcel {
  /** The remote's commit that the task began from. */
  commit: string;
  /** The clone's HEAD and working tree, once it has been set up. */
  clone?: { head: string; tree: string } | undefined;
  /** In place of `clone`, once the run has ended: the tip of its branch. */
  delivered?: string | undefined;
  /** In base64, by the kind of folder and the path in it. */
  files: Record<string, Record<string, string>>;
}

export interface Address {
  /** A clone of the remote. */
  root: string;
  run: string;
  seal: string;
  /** A private folder. */
  scratch: string;
}

/** No clone or plain fetch takes a ref outside `heads` and `tags`, and no CI job starts for one. */
const refOf = (run: string): string => `refs/devflow/runs/${run}`;

async function sealed(parcel: Parcel, seal: string): Promise<Buffer> {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(seal, "hex"), nonce);
  const plain = await promisify(gzip)(JSON.stringify({ version: PARCEL_VERSION, ...parcel }));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function opened(bytes: Buffer, { run, seal }: Address): Buffer {
  try {
    const cipher = createDecipheriv(CIPHER, Buffer.from(seal, "hex"), bytes.subarray(0, NONCE_BYTES));
    cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]);
  } catch (error) {
    throw inputError("bad-parcel", `${refOf(run)} on the remote was not written by this batch's workers.`, error);
  }
}

/** `id` names what the remote holds now, for `sendParcel`. */
export async function fetchParcel(address: Address): Promise<{ id: string; parcel: Parcel } | undefined> {
  const { root, run, scratch } = address;
  const ref = refOf(run);
  await git(root, ["update-ref", "-d", ref]);
  // A pattern may match nothing, so a missing ref is no failure, and an unreachable remote is one.
  await fetchRef(root, `+${ref}*:${ref}*`);
  const id = await findCommit(root, ref);
  if (!id) return undefined;
  const env = { GIT_DIR: path.join(root, ".git") };
  const copy = await git(scratch, ["unpack-file", `${id}:${FILE}`], env);
  const text = await promisify(gunzip)(opened(await readFile(path.join(scratch, copy)), address));
  const { version, ...parcel } = JSON.parse(text.toString());
  checkVersion(ref, version, PARCEL_VERSION);
  return { id, parcel };
}

/** Fails unless the remote still holds `replaces`, or nothing if that is undefined. */
export async function sendParcel(address: Address, parcel: Parcel, replaces: string | undefined): Promise<void> {
  const { root, run, seal, scratch } = address;
  const file = path.join(scratch, FILE);
  await writeAtomic(file, await sealed(parcel, seal));
  const blob = await git(root, ["hash-object", "-w", "--no-filters", file]);
  const tree = await git(root, ["mktree"], {}, `100644 blob ${blob}\t${FILE}\n`);
  const author = (await tryGit(root, ["var", "GIT_COMMITTER_IDENT"]))
    ? []
    : ["-c", "user.name=DevFlow", "-c", "user.email=devflow@localhost"];
  const commit = await git(root, [...author, "commit-tree", "--no-gpg-sign", "-m", "Keep a run between stages", tree]);
  const ref = refOf(run);
  await remoteGit(root, [
    "push",
    "--quiet",
    `--force-with-lease=${ref}:${replaces ?? ""}`,
    "origin",
    `${commit}:${ref}`,
  ]);
}

export async function removeParcel(root: string, run: string): Promise<void> {
  await remoteGit(root, ["push", "--quiet", "origin", `:${refOf(run)}`]);
  await git(root, ["update-ref", "-d", refOf(run)]);
}
