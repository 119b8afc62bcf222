import path from "node:path";
import { quote } from "shlex";
import { unignoredFiles } from "../git/outside-git.js";
import { ciCommands } from "./ci.js";
import { cmake } from "./cmake.js";
import { dotnet } from "./dotnet.js";
import type { Ecosystem, Folder } from "./ecosystem.js";
import { go } from "./go.js";
import { gradle } from "./gradle.js";
import { maven } from "./maven.js";
import { node } from "./node.js";
import { php } from "./php.js";
import { python } from "./python.js";
import { ruby } from "./ruby.js";
import { rust } from "./rust.js";

const BUILT_IN = [node, python, go, rust, maven, gradle, dotnet, ruby, php, cmake];
/** A manifest in one of these belongs to a sample or to someone else. */
const NOT_A_PROJECT =
  /(^|\/)(\.[^/]+|examples?|docs?|website|vendor|third.party|templates?|testdata|_*fixtures?_*|(_*tests?_*|spec)\/(?![^/]*Tests?\/)[^/]+)\//;

/** A repository's projects. Folders are named from the root, which is ".". */
export interface Repository {
  ecosystems: Ecosystem[];
  /** The folders below the root that hold a manifest. */
  projects: string[];
  folder(name: string): Folder;
  /** The folders above a file that hold a manifest of this ecosystem, the nearest first. */
  projectsAbove(file: string, ecosystem: Ecosystem): string[];
}

/** `known` is its files, if they have been listed already. */
export async function openRepository(dir: string, extra: readonly Ecosystem[], known?: string[]): Promise<Repository> {
  const listed = known ?? (await unignoredFiles(dir));
  const files = listed.filter((name) => !/(^|\/)(node_modules|\.?venv)\//.test(name));
  const ci = await ciCommands({ dir, files });
  const ecosystems = [...BUILT_IN, ...extra];
  const isManifest = (file: string, { manifests }: Ecosystem): boolean => manifests.test(path.posix.basename(file));
  const manifests = files.filter(
    (file) => ecosystems.some((one) => isManifest(file, one)) && !NOT_A_PROJECT.test(file),
  );
  const prefixOf = (name: string): string => (name === "." ? "" : `${name}/`);
  const foldersOf = (list: string[]): string[] => [...new Set(list.map((file) => path.posix.dirname(file)))];
  return {
    ecosystems,
    projects: foldersOf(manifests).filter((name) => name !== "."),
    folder: (name) => ({
      dir: path.join(dir, name),
      files: files.filter((file) => file.startsWith(prefixOf(name))).map((file) => file.slice(prefixOf(name).length)),
      ci: ci.filter(({ folder }) => folder === name).map(({ command }) => command),
    }),
    projectsAbove: (file, ecosystem) =>
      foldersOf(manifests.filter((manifest) => isManifest(manifest, ecosystem)))
        .filter((name) => file.startsWith(prefixOf(name)))
        .sort((a, b) => prefixOf(b).length - prefixOf(a).length),
  };
}

/** A command that runs in a folder, from the root. */
export function inFolder(name: string, command: string): string {
  return name === "." ? command : `cd ${quote(name)} && ${command.includes("||") ? `{ ${command}; }` : command}`;
}

/** The project whose checks cover a file: the nearest, or the workspace that it is a member of. */
export async function ownerOf(file: string, ecosystem: Ecosystem, repository: Repository): Promise<string | undefined> {
  const [nearest, ...above] = repository.projectsAbove(file, ecosystem);
  for (const name of above.reverse()) if (await ecosystem.checksMembers?.(repository.folder(name))) return name;
  return nearest;
}
