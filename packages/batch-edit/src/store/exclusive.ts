// A write in place would destroy another program's write of the same instant, so it needs the file to itself.
import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import os from "node:os";
import { codeOf, DevflowError } from "@devflow/core/errors";

/** libuv's flag for sharing a file with nobody. */
const WINDOWS_UNSHARED = 0x10000000;

/**
 * Node has no `fcntl`. Linux grants this lease only while nobody else has the file open, and then makes every `open`
 * wait. It belongs to our descriptor, and so outlasts Perl.
 */
const TAKE_LEASE = `$SIG{IO} = "IGNORE";
for (1 .. 20) { exit 0 if fcntl(STDIN, 1024, 1); last if $! != ${os.constants.errno.EAGAIN}; select(undef, undef, undef, 0.01) }
exit $!`;

/** For helpers of the system's own: the user's PATH may lead into a project. */
export const SYSTEM_ENV: { PATH: string } = {
  PATH: "/usr/bin:/bin:/usr/sbin:/sbin:/usr/local/bin:/run/current-system/sw/bin",
};

export const inUse = (file: string): Error =>
  new DevflowError("in-use", `Another program has ${file} open, and what it writes could be lost. Stop it first`);

/** Opens a file that no other program has open, or can open before it is closed. Throws if that cannot be had. */
export function openAlone(file: string): number {
  if (process.platform === "win32") {
    try {
      return openSync(file, constants.O_RDWR | WINDOWS_UNSHARED);
    } catch (error) {
      throw codeOf(error) === "EBUSY" ? inUse(file) : error;
    }
  }
  const descriptor = openSync(file, constants.O_RDWR | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  const status =
    process.platform === "linux"
      ? spawnSync("perl", ["-e", TAKE_LEASE], { stdio: [descriptor, "ignore", "ignore"], env: SYSTEM_ENV }).status
      : null;
  if (status === 0 || process.env.DEVFLOW_WRITE_UNLOCKED === "1") return descriptor;
  closeSync(descriptor);
  if (status === os.constants.errno.EAGAIN) throw inUse(file);
  const why = "it has other hard links or another owner, or cannot be replaced in its folder";
  const message = `${file} must be written in place (${why}), and other programs cannot be kept out of it meanwhile. The user can accept that with DEVFLOW_WRITE_UNLOCKED=1`;
  throw new DevflowError("unfit-file", message);
}
