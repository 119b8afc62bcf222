import path from "node:path";
import { commandsOf } from "./detect.js";
import type { Ecosystem } from "./ecosystem.js";
import { ownerOf, type Repository } from "./repository.js";

const PROSE = /\.(mdx?|rst|adoc)$|(^|\/)(LICEN[CS]E|CHANGELOG)[^/]*$/i;

/** The ecosystems that may read a file: those of its language, or all of them if it is data. */
function readersOf(file: string, { ecosystems }: Repository): Ecosystem[] {
  const own = ecosystems.filter(({ sources, manifests }) => sources?.test(file) || manifests.test(path.basename(file)));
  return own.length > 0 ? [...own, ...ecosystems.filter(({ sources }) => !sources)] : ecosystems;
}

/**
 * The checks of the projects below the root that a change touches. `tested` holds the test files that the root's checks
 * are known to run: a project among them needs no check of its own.
 */
export async function checksOfTouched(repository: Repository, changed: string[], tested: string[]): Promise<string[]> {
  const touched = new Set<string>();
  const seen = new Set<string>();
  for (const file of changed.filter((name) => !PROSE.test(name))) {
    for (const ecosystem of readersOf(file, repository)) {
      const key = `${ecosystem.name} ${path.dirname(file)}`;
      const owner = seen.has(key) ? undefined : await ownerOf(file, ecosystem, repository);
      seen.add(key);
      const isTested = (test: string): boolean =>
        test.startsWith(`${owner}/`) && Boolean(ecosystem.sources?.test(test));
      if (owner && owner !== "." && !tested.some(isTested)) touched.add(owner);
    }
  }
  const found = await Promise.all([...touched].sort().map((name) => commandsOf(name, repository)));
  return found.flatMap(({ checks }) => checks);
}
