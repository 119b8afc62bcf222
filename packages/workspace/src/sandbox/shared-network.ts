// On Linux each sandboxed command has a loopback of its own, so a server would be out of the next command's reach.
// An idle process holds one empty network, and the commands that should meet enter it.
import { once } from "node:events";
import { DevflowError } from "@devflow/core/errors";
import { execa } from "execa";
import { join } from "shlex";
import which from "which";

const OWN_NETWORK = " --unshare-net ";

export interface SharedNetwork {
  /** Makes the runtime's bubblewrap command use this network in place of a new one. */
  enter(wrapped: string): string;
  close(): Promise<unknown>;
}

const unavailable = (why: string): DevflowError =>
  new DevflowError("no-background", `Commands cannot stay in the background here: ${why}`);

export async function openSharedNetwork(env: Record<string, string>): Promise<SharedNetwork> {
  const [bwrap, nsenter] = await Promise.all(
    ["bwrap", "nsenter"].map((name) => which(name, { path: env.PATH, nothrow: true })),
  );
  if (!bwrap || !nsenter) throw unavailable("it takes nsenter, from util-linux.");
  // It ends when its input closes, even if DevFlow is killed.
  const isolation = ["--ro-bind", "/", "/", "--unshare-user", "--unshare-net"];
  const holder = execa(bwrap, [...isolation, "/bin/sh", "-c", "echo $$; read -r line"], {
    env: {},
    extendEnv: false,
    detached: true,
    reject: false,
  });
  let hasEnded = false;
  const ended = holder.finally(() => {
    hasEnded = true;
  });
  const pid = Number(await Promise.race([once(holder.stdout, "data"), ended.then(() => 0)]));
  if (!pid) throw unavailable((await ended).stderr);
  return {
    enter(wrapped): string {
      if (hasEnded || !wrapped.includes(OWN_NETWORK)) throw unavailable("their network is gone.");
      const entering = join([nsenter, "--target", String(pid), "--user", "--net", "--preserve-credentials"]);
      return `${entering} ${wrapped.replace(OWN_NETWORK, " ")}`;
    },
    close(): Promise<unknown> {
      holder.stdin.end();
      return ended;
    },
  };
}
