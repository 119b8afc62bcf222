import { homedir } from "node:os";
import path from "node:path";

/** A path in the folder for state that is private to the user and outside every repository. */
export function devflowHome(...parts: string[]): string {
  const { DEVFLOW_HOME, XDG_STATE_HOME } = process.env;
  const home = DEVFLOW_HOME || path.join(XDG_STATE_HOME || path.join(homedir(), ".local", "state"), "devflow");
  return path.resolve(home, ...parts);
}

/**
 * The folder for runs' clones. Static file servers and many globs pass over a path with a dot folder in it, so where
 * the state folder has one that the user did not choose, clones go to a plain folder in their home.
 */
export function clonesDir(): string {
  const [usual, plain] = [devflowHome("clones"), path.join(homedir(), "devflow-clones")];
  const hasDotFolder = (dir: string): boolean => dir.includes(`${path.sep}.`);
  return process.env.DEVFLOW_HOME || !hasDotFolder(usual) || hasDotFolder(plain) ? usual : plain;
}
