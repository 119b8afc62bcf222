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
