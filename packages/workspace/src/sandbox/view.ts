// What commands see of the machine: the system's own folders, and elsewhere only what has been opened for them.
import { lstatSync, mkdirSync, readlinkSync, rmSync } from "node:fs";
import path from "node:path";
import { isInside } from "@devflow/core/paths";
import { join } from "shlex";
import { attempt, entriesIn, realPathOf } from "../disk/files.js";
import { withLastMounts } from "./last-mounts.js";

const SYSTEM =
  /^(s?bin|lib\w*|usr|etc|opt|nix|gnu|snap|dev|proc|sys|run|tmp|System|Library|Applications|private|cores)$/;
/** Where packages put programs and their indexes, among servers' data. */
const SYSTEM_IN_VAR = `run lock empty cache/fontconfig lib/gems lib/snapd lib/dpkg lib/rpm lib/ca-certificates lib/texmf
  lib/ghc lib/php/modules lib/sss/mc lib/alternatives`.split(/\s+/);
const USERS_IN_SYSTEM = ["/run/media", "/run/secrets", "/run/credentials", "/usr/home", "/private/tmp"];
const ROOT_MOUNT = " --ro-bind / / ";
const MOST_LINKS = 40;
const isLinux = process.platform === "linux";

/** The real paths of the folders that can hold someone's data. */
export function closedFolders(home: string, allowsSockets: boolean): string[] {
  const tops = entriesIn("/").flatMap((entry) =>
    entry.isDirectory() && !SYSTEM.test(entry.name) ? `/${entry.name}` : [],
  );
  const others = [...USERS_IN_SYSTEM, ...(allowsSockets ? [] : ["/run/user"]), ...(isLinux ? ["/tmp"] : []), home];
  return [...new Set([...tops, ...others.flatMap((folder) => realPathOf(folder) ?? [])])].filter(
    (each) => each !== "/",
  );
}

export class View {
  /** Whether each real path is open. The nearest one above a file decides. */
  readonly #rules = new Map<string, boolean>([["/", true]]);
  /** The links on the way to what is open, with their targets. */
  readonly #links = new Map<string, string>();
  readonly #traced = new Map<string, string | undefined>([["/", "/"]]);

  /** `needed` opens nothing that is closed inside it. `granted` does. */
  constructor(closed: string[], needed: string[], granted: string[] = []) {
    const real = (files: string[]): string[] => files.flatMap((file) => this.#trace(path.resolve(file)) ?? []);
    const wide = real(granted);
    const system = isLinux
      ? [...SYSTEM_IN_VAR.map((name) => `/var/${name}`), "/etc/resolv.conf", "/etc/localtime"]
      : [];
    for (const file of [...real([...system, ...needed]), ...wide]) this.#rules.set(file, true);
    for (const folder of closed) {
      const isOpened = this.#rules.has(folder) || wide.some((each) => isInside(each, folder));
      // The machine's /tmp always gives way to a private one.
      if (!isOpened || folder === "/tmp") this.#rules.set(folder, false);
    }
  }

  /** Resolves a path as the kernel does, and notes each link. */
  #trace(file: string, depth = 0): string | undefined {
    if (this.#traced.has(file) || depth > MOST_LINKS) return this.#traced.get(file);
    const folder = this.#trace(path.dirname(file), depth);
    const place = folder && path.join(folder, path.basename(file));
    const info = place ? attempt(() => lstatSync(place, { throwIfNoEntry: false })) : undefined;
    let real = info ? place : undefined;
    if (folder && place && info?.isSymbolicLink()) {
      const target = attempt(() => readlinkSync(place));
      real = target && this.#trace(path.resolve(folder, target), depth + 1);
      if (target && real) this.#links.set(place, target);
    }
    this.#traced.set(file, real);
    return real;
  }

  /** For a real path. */
  shows(file: string): boolean {
    return this.#rules.get(file) ?? this.shows(path.dirname(file));
  }

  /** Whether this very path was opened. */
  names(file: string): boolean {
    return this.#rules.get(file) === true;
  }

  /** Whether something at or below this real path was opened by name. */
  leadsOn(file: string): boolean {
    const opened = [...this.#rules].flatMap(([each, isOpen]) => (isOpen ? each : []));
    return [...opened, ...this.#links.keys()].some((each) => each === file || each.startsWith(`${file}/`));
  }

  /** The rules that differ from what is around them, the outermost first. */
  #changes(isOpen: boolean): string[] {
    const differs = (file: string): boolean => file !== "/" && this.shows(path.dirname(file)) !== isOpen;
    return [...this.#rules].flatMap(([file, rule]) => (rule === isOpen && differs(file) ? file : [])).sort();
  }

  get opened(): string[] {
    return this.#changes(true);
  }

  #hiddenLinks(): [string, string][] {
    return [...this.#links].filter(([link]) => !this.shows(path.dirname(link)));
  }

  /** For macOS, where the runtime's own rules can do this. On Linux they would drop links and accept writes. */
  get policy(): { denyRead: string[]; allowRead: string[] } {
    if (isLinux) return { denyRead: [], allowRead: [] };
    return {
      denyRead: this.#changes(false),
      allowRead: [...this.opened, ...this.#hiddenLinks().map(([link]) => link)],
    };
  }

  /**
   * Adds the mounts to the runtime's bubblewrap command. They come first, so its rules still apply on top. Java and many
   * scripts write to /tmp whatever TMPDIR says, so `tmp` is mounted there.
   */
  mounted(wrapped: string, tmp: string, home: string): string {
    if (!isLinux) return wrapped;
    if (!wrapped.includes(ROOT_MOUNT)) throw new Error("The sandbox cannot hide your files.");
    const isLoose = (file: string): boolean => path.dirname(file) === "/tmp" && !lstatSync(file).isDirectory();
    const opened = this.opened.filter((file) => !isLoose(file));
    const links = this.#hiddenLinks().filter(([link]) => !isLoose(link));
    const emptyHome = [realPathOf(home) ?? "/"].filter((folder) => !this.shows(folder));
    const inUse = [...opened, ...links.map(([link]) => link), ...emptyHome];
    const inTmp = new Set(inUse.flatMap((file) => /^\/tmp\/[^/]+/.exec(file) ?? []));
    for (const folder of inTmp) {
      // A link left here by a command would move the mount away from the rules that hide parts of it.
      const mountPoint = path.join(tmp, path.basename(folder));
      if (!lstatSync(mountPoint, { throwIfNoEntry: false })?.isDirectory()) rmSync(mountPoint, { force: true });
      mkdirSync(mountPoint, { recursive: true });
    }
    const covered = [...this.#changes(false), ...inTmp].filter((each) => each !== "/tmp" && !opened.includes(each));
    const mounts = [
      ["--bind", tmp, "/tmp"],
      ...[...covered, ...opened]
        .sort()
        .map((file) => (covered.includes(file) ? ["--tmpfs", file] : ["--ro-bind", file, file])),
      ...emptyHome.map((folder) => ["--dir", folder]),
      ...links.map(([link, target]) => ["--symlink", target, link]),
    ];
    const closed = wrapped.replace(ROOT_MOUNT, () => `${ROOT_MOUNT}${join(mounts.flat())} `);
    return withLastMounts(
      closed,
      covered.flatMap((folder) => ["--remount-ro", folder]),
    );
  }
}
