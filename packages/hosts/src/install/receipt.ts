import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { inputError, messageOf } from "@devflow/core/errors";
import { readTextIfPresent, writeAtomic } from "@devflow/core/files";
import { devflowHome } from "@devflow/core/home";
import { checkVersion } from "@devflow/core/version";
import type { Change, Content } from "./changes.js";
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
}

export function receiptFile(root: string): string {
  return devflowHome("installs", `${createHash("sha256").update(root).digest("hex").slice(0, 24)}.json`);
}

export async function readReceipt(root: string): Promise<Receipt> {
  const file = receiptFile(root);
  const text = await readTextIfPresent(file);
  if (text === undefined) return { version: 2, hosts: {}, files: {}, folders: [] };
  let receipt: Receipt;
  try {
    receipt = JSON.parse(text);
  } catch (error) {
    throw inputError("bad-receipt", `${file} is damaged (${messageOf(error)}). Delete it and try again.`, error);
  }
  checkVersion(file, receipt.version, 2);
  return receipt;
}

export async function writeReceipt(root: string, receipt: Receipt): Promise<void> {
  if (Object.keys(receipt.hosts).length === 0) return rm(receiptFile(root), { force: true });
  // It holds copies of settings, which may hold tokens.
  await mkdir(devflowHome("installs"), { recursive: true, mode: 0o700 });
  await writeAtomic(receiptFile(root), JSON.stringify({ ...receipt, root }));
}

export function anyReceipts(): boolean {
  return (
    existsSync(devflowHome("installs")) && readdirSync(devflowHome("installs")).some((name) => name.endsWith(".json"))
  );
}
