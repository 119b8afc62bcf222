// Which files other programs have open for writing.
import { spawn } from "node:child_process";
import { closeSync, lstatSync, readdirSync, readlinkSync } from "node:fs";
import os from "node:os";
import { text } from "node:stream/consumers";
import { codeOf } from "@devflow/core/errors";
import { openAlone, SYSTEM_ENV } from "./exclusive.js";

/** Linux refuses a read lease on a file that anyone, whatever their user, has open or mapped for writing. */
const TRY_LEASES = `$SIG{IO} = "IGNORE"; $/ = "\\0";
while (<STDIN>) { chomp; open(my $file, "<", $_); print fcntl($file, 1024, 0) ? "-" : $! == ${os.constants.errno.EAGAIN} ? "w" : "?" }`;
const LSOF_AT_ONCE = 500;
/** The process has ended or is someone else's, or its file cannot be named. */
const OUT_OF_SIGHT = ["ENOENT", "ESRCH", "EACCES", "EPERM", "EINVAL", "ENAMETOOLONG"];

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (OUT_OF_SIGHT.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** Those of `files`, given by real path, that another process of this user writes to. Only Linux tells at once. */
export function openForWriting(files: string[]): Set<string> {
  const asked = new Set(files);
  const open = new Set<string>();
  if (process.platform !== "linux" || asked.size === 0) return open;
  for (const pid of attempt(() => readdirSync("/proc")) ?? []) {
    if (!/^\d+$/.test(pid) || Number(pid) === process.pid) continue;
    for (const descriptor of attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      const link = `/proc/${pid}/fd/${descriptor}`;
      const file = attempt(() => readlinkSync(link));
      if (file && asked.has(file) && attempt(() => lstatSync(link).mode & 0o200)) open.add(file);
    }
  }
  return open;
}

function outputOf(program: string, args: string[], input = ""): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env: { ...SYSTEM_ENV, LC_ALL: "C" }, stdio: ["pipe", "pipe", "ignore"] });
    const output = text(child.stdout);
    child.on("error", reject).on("close", () => resolve(output));
    child.stdin.on("error", () => {}).end(input);
  });
}

async function byLease(files: string[]): Promise<string[]> {
  const answers = await outputOf("perl", ["-e", TRY_LEASES], files.join("\0")).catch(() => "");
  const unanswered = files.filter((_, at) => (answers[at] ?? "?") === "?");
  return [...files.filter((_, at) => answers[at] === "w"), ...openForWriting(unanswered)];
}

/** Names come back escaped, so files are told by number. */
async function byLsof(files: string[]): Promise<string[]> {
  let listing = "";
  for (let from = 0; from < files.length; from += LSOF_AT_ONCE)
    listing += await outputOf("lsof", ["-w", "-Fai", "--", ...files.slice(from, from + LSOF_AT_ONCE)]);
  const numbers = new Set(listing.match(/(?<=^a[wu]\ni)\d+/gm));
  return files.filter((file) => numbers.has(String(lstatSync(file, { bigint: true }).ino)));
}

function isShared(file: string): boolean {
  try {
    closeSync(openAlone(file));
    return false;
  } catch (error) {
    return codeOf(error) === "in-use";
  }
}

/** As `openForWriting`, but slower, on every system, and on Linux for every user's programs. */
export async function stillOpen(files: string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  if (process.platform === "win32") return new Set(files.filter(isShared));
  return new Set(await (process.platform === "linux" ? byLease : byLsof)(files));
}
