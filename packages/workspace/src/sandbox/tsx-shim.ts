import path from "node:path";
import { writeAtomic } from "@devflow/core/files";
import { gitPaths } from "../git/git.js";

// tsx opens a Unix socket for watch mode at every start, and dies when the sandbox refuses it. It runs well without
// one, so that one socket is left unopened. The alternative would be to allow them all, Docker's included.
const SHIM = String.raw`const { Server } = require("node:net");
const { listen } = Server.prototype;
Server.prototype.listen = function (address, done) {
  if (typeof address !== "string" || !/\/tsx-[^/]+\/\d+\.pipe$/.test(address)) return listen.apply(this, arguments);
  if (done) process.nextTick(done);
  return this;
};
`;

/** The variable that makes tsx work in the sandbox, if the command or the project may use tsx. */
export async function tsxVariables(
  command: string,
  { dir, scratchDir, nodeOptions = "" }: { dir: string; scratchDir: string; nodeOptions?: string },
): Promise<Record<string, string>> {
  const users = await gitPaths(dir, ["grep", "-lw", "tsx", "--", "*package.json"]).catch(() => []);
  if (users.length === 0 && !/\btsx\b/.test(command)) return {};
  const file = path.join(scratchDir, "tsx-shim.cjs");
  await writeAtomic(file, SHIM);
  return { NODE_OPTIONS: `${nodeOptions} --require ${JSON.stringify(file)}`.trim() };
}
