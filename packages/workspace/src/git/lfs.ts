// Git holds only a pointer to an LFS file. The content is in a store beside the objects, which no clone or fetch moves.
import { createHash, randomUUID } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { copyFile, link, mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { DevflowError } from "@devflow/core/errors";
import { filteredFiles, LFS } from "./filters.js";
import { git, tryGit } from "./git.js";
import { withIndexOf } from "./tree.js";

const LARGEST_POINTER = 1024;
const POINTER = /^version https:\/\/\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})$/gm;

export async function storeOf(dir: string): Promise<string> {
  const [gitDir, storage] = await Promise.all([
    git(dir, ["rev-parse", "--git-common-dir"]),
    tryGit(dir, ["config", "lfs.storage"]),
  ]);
  return path.resolve(dir, gitDir, storage || "lfs", "objects");
}

const placeIn = (store: string, id: string): string => path.join(store, id.slice(0, 2), id.slice(2, 4), id);

/** The ids of the content that these git objects point at. */
async function pointedAt(dir: string, objects: string[], env: Record<string, string> = {}): Promise<Set<string>> {
  const rows = (await git(dir, ["cat-file", "--batch-check"], env, objects.join("\n"))).split("\n");
  const small = rows.flatMap((row) => {
    const [id = "", type, size] = row.split(" ");
    return type === "blob" && Number(size) < LARGEST_POINTER ? id : [];
  });
  const text = await git(dir, ["cat-file", "--batch"], env, small.join("\n"));
  return new Set(Array.from(text.matchAll(POINTER), ([, id = ""]) => id));
}

async function transfer(from: string, to: string): Promise<void> {
  await mkdir(path.dirname(to), { recursive: true });
  const temp = `${to}.${randomUUID()}.tmp`;
  try {
    await link(from, temp).catch(() => copyFile(from, temp, constants.COPYFILE_FICLONE));
    await rename(temp, to);
  } finally {
    await rm(temp, { force: true });
  }
}

async function holds(store: string, id: string): Promise<boolean> {
  if (!existsSync(placeIn(store, id))) return false;
  const hash = createHash("sha256");
  await pipeline(createReadStream(placeIn(store, id)), hash);
  return hash.digest("hex") === id;
}

/** Gives a clone the content of `commit`'s files. What the checkout never downloaded stays a pointer, as it is there. */
export async function borrowLfsObjects(checkout: string, dir: string, commit: string): Promise<void> {
  await git(dir, ["config", "lfs.skipdownloaderrors", "true"]);
  const from = await storeOf(checkout);
  if (!existsSync(from)) return;
  const to = await storeOf(dir);
  const ids = await withIndexOf(dir, commit, async (env) => {
    const files = [...(await filteredFiles(dir, env))].filter(([file, name]) => name === LFS && !file.includes("\n"));
    return pointedAt(
      dir,
      files.map(([file]) => `:0:${file}`),
      env,
    );
  });
  for (const id of ids)
    if (existsSync(placeIn(from, id)) && !existsSync(placeIn(to, id)))
      await transfer(placeIn(from, id), placeIn(to, id));
}

/** Gives the checkout the content that the clone's commits since `start` point at, and checks that it arrived whole. */
export async function returnLfsObjects(checkout: string, dir: string, start: string): Promise<void> {
  const from = await storeOf(dir);
  if (!existsSync(from)) return;
  const to = await storeOf(checkout);
  const objects = await git(dir, ["rev-list", "--objects", "--no-object-names", "HEAD", `^${start}`]);
  for (const id of await pointedAt(dir, objects.split("\n"))) {
    if (!existsSync(placeIn(from, id)) || (await holds(to, id))) continue;
    await transfer(placeIn(from, id), placeIn(to, id));
    if (!(await holds(to, id)))
      throw new DevflowError("not-delivered", `The LFS object ${id} is damaged. The run's work is still in ${dir}.`);
  }
}
