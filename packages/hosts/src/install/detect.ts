import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import which from "which";
import type { HostSetup } from "./setup.js";

/** Looked up, never run. */
export const isOnPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

/** A line on the hosts on PATH that are not among these. */
export function otherHostsAdvice(known: HostSetup[], chosen: string[]): string | undefined {
  const others = known.filter(
    ({ name, program, byNameOnly }) => !byNameOnly && !chosen.includes(name) && isOnPath(program),
  );
  if (others.length === 0) return undefined;
  const [titles, names] = [others.map(({ title }) => title).join(", "), others.map(({ name }) => name).join(" ")];
  return `Also on PATH, without DevFlow here: ${titles}. \`devflow init --host ${names}\` adds it.`;
}

/** The names of the hosts that this project is used with or, failing that, of those on this machine. */
export function detectHosts(root: string, known: HostSetup[]): string[] {
  const hosts = known.filter(({ byNameOnly }) => !byNameOnly);
  const withFolder = (dir: string): HostSetup[] => hosts.filter(({ folder }) => existsSync(path.join(dir, folder)));
  const onPath = hosts.filter(({ program }) => isOnPath(program));
  const found = [withFolder(root), onPath, withFolder(homedir())].find((some) => some.length > 0) ?? [];
  return found.map(({ name }) => name);
}
