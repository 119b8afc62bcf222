import path from "node:path";
import { fileURLToPath } from "node:url";
import { findHost, type Host, hosts } from "@devflow/hosts";
import { optionalPlugins } from "./optional-plugins.js";

/** The built CLI, of which hosts run a copy. */
export const CLI_DIR = path.dirname(fileURLToPath(import.meta.url));

/** The built-in hosts and those of the project's plugins. Refuses a name in `wanted` that is none of them. */
export async function knownHosts(root: string, wanted: string[] = []): Promise<Host[]> {
  const known = [...((await optionalPlugins(root)).hosts ?? []), ...hosts];
  for (const name of wanted) findHost(known, name);
  return known;
}
