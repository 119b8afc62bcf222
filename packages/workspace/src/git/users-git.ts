// For what is done in the user's name, with their hooks, their signature and their logins.
import { DevflowError } from "@devflow/core/errors";
import { execa } from "execa";
import { childEnv } from "../environment/secrets.js";
import { withoutProgramsIn } from "../environment/variables.js";

/** The user's own filters and hooks may need their credentials, so only model keys are taken out. */
export const usersEnv = (): Record<string, string> =>
  withoutProgramsIn(
    childEnv(process.env, [], () => true),
    [],
  );

interface Options {
  env?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

/** Runs a program as the user would, with no shell. Throws `PROGRAM-missing` or `PROGRAM-failed`. */
export async function asUser(root: string, program: string, args: string[], options: Options = {}): Promise<string> {
  const { failed, code, stdout, stderr, shortMessage } = await execa(program, args, {
    cwd: root,
    env: { ...usersEnv(), ...options.env },
    extendEnv: false,
    stdin: "ignore",
    reject: false,
    cancelSignal: options.signal,
  });
  if (!failed) return stdout;
  if (code === "ENOENT") throw new DevflowError(`${program}-missing`, `${program} is not installed, or not on PATH.`);
  const cause = `${stdout}\n${stderr}`.trim() || shortMessage;
  throw new DevflowError(`${program}-failed`, `${program} ${args[0]} failed:\n${cause}`);
}
