// Where ACLs and attributes cannot be read, the system's own tools can still copy them.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { DevflowError, messageOf } from "@devflow/core/errors";
import { SYSTEM_ENV } from "./exclusive.js";

const ON_WINDOWS = `$ErrorActionPreference = 'Stop'; [IO.File]::Copy($env:FROM, $env:TO)
$acl = [IO.File]::GetAccessControl($env:FROM, 'Access'); $acl.SetSecurityDescriptorBinaryForm($acl.GetSecurityDescriptorBinaryForm(), 'Access')
[IO.File]::SetAccessControl($env:TO, $acl)`;

/** Copies a file with its ACL and attributes, or throws. Both paths are absolute. */
export async function copyWithAccess(from: string, to: string): Promise<void> {
  const run = promisify(execFile);
  const powershell = `${process.env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;
  try {
    if (process.platform !== "win32") await run("cp", ["-a", from, to], { env: SYSTEM_ENV });
    else await run(powershell, ["-NoProfile", "-Command", ON_WINDOWS], { env: { ...process.env, FROM: from, TO: to } });
  } catch (cause) {
    throw new DevflowError("unfit-file", `The permissions of ${from} cannot be kept: ${messageOf(cause).trim()}`, {
      cause,
    });
  }
}

const LISTED_AT_ONCE = 500;

/** On macOS, the numbers of those files that have an ACL of their own, and not only their folder's. */
export async function withOwnAcl(files: string[]): Promise<Set<string>> {
  let listing = "";
  for (let from = 0; from < files.length; from += LISTED_AT_ONCE) {
    const args = ["-ldeiq", ...files.slice(from, from + LISTED_AT_ONCE)];
    // It fails if one of them has gone, and still lists the others.
    listing += await new Promise((done) => execFile("ls", args, { env: SYSTEM_ENV }, (_, output) => done(output)));
  }
  const entries = listing.split(/^(?= *\d+ )/m).filter((entry) => /^ *\d+: (?!.* inherited )/m.test(entry));
  return new Set(entries.map((entry) => entry.trimStart().split(" ")[0] ?? ""));
}
