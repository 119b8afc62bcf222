import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { inputError, messageOf } from "@devflow/core/errors";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { isInside } from "@devflow/core/paths";
import { checkVersion } from "@devflow/core/version";
import { fieldsOf, type Payload } from "@devflow/hook-cli";
import type { Change, Content } from "./changes.js";
import { receiptFile } from "./installed-at.js";
import { excludeName } from "./repository.js";
import type { HostChoices } from "./setup.js";

export interface FileReceipt {
  /** The file without DevFlow. */
  original: Content;
  written: Content;
  applied: Change[];
}

/** What `init` did to one project. It lives outside the repository, which therefore cannot forge one. */
export interface Receipt {
  /** 1 had no scopes and no paths outside the project, and reads as it is. */
  version: 1 | 2;
  hosts: Record<string, HostChoices>;
  files: Record<string, FileReceipt>;
  /** Folders that `init` made. */
  folders: string[];
  /** Not stored: where the project lay when this was written, if it has moved since. */
  movedFrom?: string | undefined;
}

export async function readReceipt(root: string): Promise<Receipt> {
  const file = receiptFile(root);
  const text = await readTextIfPresent(file);
  if (text === undefined) return receiptBeforeMove(root) ?? { version: 2, hosts: {}, files: {}, folders: [] };
  let receipt: Receipt;
  try {
    receipt = JSON.parse(text);
  } catch (error) {
    throw inputError("bad-receipt", `${file} is damaged (${messageOf(error)}). Delete it and try again.`, error);
  }
  checkVersion(file, receipt.version, 2);
  return receipt;
}

/** The receipt of a folder that is gone, and whose block is in this repository's `.git/info/exclude`. */
function receiptBeforeMove(root: string): Receipt | undefined {
  const exclude = path.join(root, ".git/info/exclude");
  const blocks = existsSync(exclude) ? readFileSync(exclude, "utf8") : "";
  for (const name of blocks.includes("# >>> devflow files") ? receiptNames() : []) {
    const { root: from, ...receipt }: Receipt & Payload = fieldsOf(
      readFileSync(devflowHome("installs", name), "utf8"),
    ) as never;
    if (typeof from !== "string" || receipt.version !== 2 || existsSync(from) || !blocks.includes(excludeName(from)))
      continue;
    const moved = (file: string): string =>
      path.isAbsolute(file) && isInside(from, file) ? path.join(root, path.relative(from, file)) : file;
    const files = Object.fromEntries(Object.entries(receipt.files).map(([file, entry]) => [moved(file), entry]));
    return { ...receipt, files, movedFrom: from };
  }
  return undefined;
}

export async function writeReceipt(root: string, { movedFrom, ...receipt }: Receipt): Promise<void> {
  if (movedFrom) await rm(receiptFile(movedFrom), { force: true });
  if (Object.keys(receipt.hosts).length === 0) return rm(receiptFile(root), { force: true });
  // It holds copies of settings, which may hold tokens.
  await mkdir(devflowHome("installs"), { recursive: true, mode: 0o700 });
  await writeAtomic(receiptFile(root), JSON.stringify({ ...receipt, root }));
}

export function receiptNames(): string[] {
  const folder = devflowHome("installs");
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
}
