// Loaded by the hook on every edit, so this imports nothing heavy.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { messageOf } from "@devflow/core/errors";
import { clonesDir, devflowHome } from "@devflow/core/home";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { ifReadable, protectedPlaces, relocatedHostFolders } from "./policy/aliases.js";
import { foldName, protectedKind } from "./policy/protected-names.js";

export interface PolicyOptions {
  /** Only files inside these folders, once links are resolved, may be written. */
  roots: string[];
  /** Relative paths start here. Without it they are refused. */
  cwd?: string | undefined;
  /** Protected files or folders to allow after all, relative to a root. */
  allow?: string[] | undefined;
  /** A further reason to refuse. A throw refuses too. */
  guard?: ((realPath: string) => string | undefined) | undefined;
  journalDir?: string | undefined;
}

export type Verdict = { real: string; refusal?: undefined } | { refusal: string };

/** Why the editor would not write to this path, or nothing if it would. */
export function whyRefused(file: string, options: PolicyOptions): string | undefined {
  return createPolicy(options)(file).refusal;
}

/** Judges many paths against the disk as it is now, so make a new one for each batch. Any doubt refuses. */
export function createPolicy(options: PolicyOptions): (file: string) => Verdict {
  let judge: ((file: string) => Verdict) | undefined;
  return (file) => {
    try {
      judge ??= createJudge(options);
      return judge(file);
    } catch (error) {
      return { refusal: `cannot be checked: ${messageOf(error)}` };
    }
  };
}

function createJudge({ cwd, allow = [], guard, journalDir, ...options }: PolicyOptions): (file: string) => Verdict {
  const givenRoots = options.roots.map((root) => path.resolve(root));
  const roots = givenRoots.map(resolveLinks);
  const allowed = roots.flatMap((root) => allow.map((name) => path.resolve(root, name)));
  const homes = [devflowHome(), clonesDir()].map((home) => ifReadable(resolveLinks, home) ?? home);
  const journal = journalDir && resolveLinks(path.resolve(journalDir));
  const places = [...new Set([...roots, homedir()])].flatMap(protectedPlaces).concat(relocatedHostFolders());
  const plainFolders = new Set<string>();

  const inGitDirectory = (folder: string, root: string): boolean => {
    if (plainFolders.has(folder)) return false;
    if (["HEAD", "objects", "refs"].every((name) => existsSync(path.join(folder, name)))) return true;
    if (folder.length > root.length && inGitDirectory(path.dirname(folder), root)) return true;
    plainFolders.add(folder);
    return false;
  };

  const kindOf = (absolute: string, real: string, root: string): string | undefined => {
    // A run's clone lies inside DevFlow's home, and is the root there.
    const inHome = homes.some((home) => isInside(home, real) && isInside(root, home));
    if (inHome || (journal && isInside(journal, real))) return "DevFlow's own config or state";
    if (allowed.some((place) => isInside(place, real))) return undefined;
    const given = path.resolve(absolute);
    const byName =
      kindByName(real, root) ??
      (given === real ? undefined : kindByName(given, nearestRoot([...givenRoots, ...roots], given)));
    if (byName) return byName;
    if (inGitDirectory(path.dirname(real), root)) return "git's own data or settings";
    const stats = statSync(real, { bigint: true, throwIfNoEntry: false });
    const alias = places.find(({ path: place, target }) => {
      if (target && isInside(target, real) && !isInside(target, root)) return true;
      if (!stats?.isFile() || stats.nlink < 2) return false;
      const other = statSync(place, { bigint: true, throwIfNoEntry: false });
      return other?.ino === stats.ino && other.dev === stats.dev;
    });
    return alias && `${alias.kind}, through ${alias.path}`;
  };

  return (file) => {
    if (!path.isAbsolute(file) && (cwd === undefined || /^~[/\\]/.test(file))) {
      return { refusal: "not an absolute path" };
    }
    if (/(^|[/\\])$/.test(file)) return { refusal: "not the name of a file" };
    // Joined by hand: path.join would drop "link/.." before the link is followed.
    const absolute = path.isAbsolute(file) ? file : `${path.resolve(cwd ?? "")}${path.sep}${file}`;
    const real = resolveLinks(absolute);
    const root = nearestRoot(roots, real);
    if (!root) return { refusal: `outside the folders open to editing (${roots.join(", ") || "none"})` };
    const kind = kindOf(absolute, real, root);
    const refusal = kind ? `protected (${kind}); this tool does not change it` : guard?.(real);
    return refusal === undefined ? { real } : { refusal };
  };
}

function nearestRoot(roots: string[], file: string): string | undefined {
  return roots.filter((root) => isInside(root, file)).sort((a, b) => b.length - a.length)[0];
}

/** Names above the root do not count, as the user chose to work there, unless that is within `.git`. */
function kindByName(file: string, root: string | undefined): string | undefined {
  const names = file.split(path.sep).map(foldName);
  const from = root === undefined || names.includes(".git") ? 0 : root.split(path.sep).length - 1;
  return protectedKind(names.slice(from));
}
