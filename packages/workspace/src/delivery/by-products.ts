// Tells what commands leave behind from what they were run to make.
import { closeSync, lstatSync, openSync, readSync } from "node:fs";
import path from "node:path";
import { isSecretPath } from "../environment/secrets.js";

export type ByProduct = "backup" | "log" | "dump" | "build product" | "secret";

const NAMES: [ByProduct, RegExp][] = [
  ["backup", /(\.(bak|bk|bkp|orig|rej|old|backup|save|sw[nop]|tmp|temp)(\.?\d+)?|\.(bak|orig)\.\w+|\.\w+-e|~|^#.*#)$/i],
  ["log", /\.(log(\.\d+)?(\.gz)?|out|err|pid)$/i],
  [
    "dump",
    /(\.(dmp|dump|rdb|hprof|heapsnapshot|heapprofile|cpuprofile|stackdump|p?prof)|(^|[._-])(dump|backup)\.sql(\.gz)?|^core\.\d+|^report\.\d{8}\..*\.json)$/i,
  ],
  [
    "build product",
    /(\.(o|a|so|dylib|dll|exe|class|py[co]|whl|tsbuildinfo|gcda|gcno)|-\d+\.\d+\.\d+\.tgz|^(\.coverage|lcov\.info|\.eslintcache|\.DS_Store))$/,
  ],
];
const OUTPUT_FOLDER =
  /^(.*?\/)??(dist|coverage|htmlcov|\.nyc_output|\.next|\.nuxt|\.svelte-kit|CMakeFiles|__pycache__)\//;
const TEST_DATA = /(^|\/)(_*fixtures?_*|test[-_]?data|__snapshots__|goldens?)\//i;
/** How ELF and Mach-O files begin. */
const COMPILED = ["7f454c46", "cffaedfe", "cefaedfe", "cafebabe"];

function isCompiled(file: string): boolean {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(4);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return COMPILED.includes(start.toString("hex"));
}

export const isTestData = (file: string): boolean => TEST_DATA.test(file);

/** The folder of build output that a file lies in, with its final slash. */
export const outputFolderOf = (file: string): string | undefined => OUTPUT_FOLDER.exec(file)?.[0];

export function kindByName(file: string): ByProduct | undefined {
  const name = path.basename(file);
  return NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? (isSecretPath(file) ? "secret" : undefined);
}

/** Gives the kind of a new file, or nothing for one that is work. What the project already tracks shows what belongs. */
export function byProductsIn(dir: string, tracked: string[]): (file: string) => ByProduct | undefined {
  const placeAndType = (file: string): string => `${path.dirname(file)}/*${path.extname(file)}`;
  const usual = new Set(tracked.flatMap((file) => [placeAndType(file), outputFolderOf(file)]));
  return (file) => {
    const kind = kindByName(file);
    const hasItsLike = path.extname(file) !== "" && usual.has(placeAndType(file));
    if (kind && isSecretPath(file) && !(kind === "secret" && hasItsLike && isTestData(file))) return "secret";
    if (kind === "backup") return kind;
    if (hasItsLike || isTestData(file)) return undefined;
    const folder = outputFolderOf(file);
    return kind ?? ((folder && !usual.has(folder)) || isCompiled(path.join(dir, file)) ? "build product" : undefined);
  };
}
