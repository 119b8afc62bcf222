// Asks before a command destroys what `undo` could not bring back.
import { existsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { isInside, relativePath, resolveLinks } from "@devflow/core/paths";
import type { Tool, ToolResult } from "@devflow/core/tool";
import type { Checkpoints } from "@devflow/workspace";
import picomatch from "picomatch";
import type { Confirm } from "../state/consent.js";
import { hazardsOf } from "./hazards.js";

const MOST_NAMED = 5;

interface Losses {
  /** A line for the user, or nothing. */
  warning: string;
  /** What that line names. */
  named: string;
  /** The paths among them that the sandbox would keep read-only. */
  unheld: string[];
}

/** Whether deleting `target`, a path or a pattern, touches `file`. */
function touches(target: string, file: string): boolean {
  const [wanted, parts] = [target.split(path.sep), file.split(path.sep)];
  return wanted
    .slice(0, parts.length)
    .every((pattern, at) => pattern === parts[at] || (pattern !== "" && picomatch.isMatch(parts[at] ?? "", pattern)));
}

/** Links are followed up to the last name, as `rm` does. */
function located(target: string): string {
  try {
    return path.join(resolveLinks(path.dirname(target)), path.basename(target));
  } catch {
    return target;
  }
}

function holdsData(target: string): boolean {
  const { base } = picomatch.scan(target);
  const existing = [target, base].find(existsSync);
  return existing !== undefined && !existing.startsWith("/dev/") && !statSync(existing).isFIFO();
}

export class LossGuard {
  /** What the user has given up for the command that runs now. */
  #released: string[] = [];
  readonly #dir: string;
  readonly #checkpoints: Pick<Checkpoints, "step" | "unprotected">;
  readonly #onGivenUp: ((named: string) => void) | undefined;

  constructor(
    dir: string,
    checkpoints: Pick<Checkpoints, "step" | "unprotected">,
    onGivenUp?: (named: string) => void,
  ) {
    this.#onGivenUp = onGivenUp;
    this.#dir = resolveLinks(dir);
    this.#checkpoints = checkpoints;
  }

  /** For the sandbox. */
  readOnly(): string[] {
    return this.#checkpoints.unprotected().filter((file) => !this.#released.includes(file));
  }

  /** In the sandbox, `.git` and other folders are safe, and so are unheld files from a command that does not name them. */
  lossesOf(command: string, isConfined: boolean): Losses {
    const dir = this.#dir;
    const { paths, deletesUnknown, cleansIgnored, cleansRepositories, history, remote } = hazardsOf(command, dir);
    const targets = paths.map(located).filter(holdsData);
    const isHit = (file: string): boolean => targets.some((target) => touches(target, located(file)));
    const isCleaned = (file: string): boolean => (path.basename(file) === ".git" ? cleansRepositories : cleansIgnored);
    const unheld = this.#checkpoints.unprotected().filter((file) => isCleaned(file) || isHit(file));
    const isTemporary = (target: string): boolean =>
      [resolveLinks(tmpdir()), "/tmp"].some((tmp) => isInside(tmp, path.dirname(target))) && !isInside(target, dir);
    const unconfined = [
      ...[".git", ".devflow"].filter((name) => isHit(path.join(dir, name))),
      ...(cleansIgnored && !command.includes(".devflow") ? [".devflow"] : []),
      ...targets.filter((target) => !isInside(dir, target) && !isTemporary(target)),
      ...(deletesUnknown ? ["files that are named only when it runs"] : []),
      ...history,
    ];
    const names = unheld.map((file) => relativePath(dir, located(file)));
    const all = [...new Set([...remote, ...(isConfined ? [] : unconfined), ...names])];
    const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "";
    const named = all.slice(0, MOST_NAMED).join(", ") + more;
    return { warning: named && `It may destroy what undo cannot bring back: ${named}.\n`, named, unheld };
  }

  /** With nobody to ask, a sandboxed command runs, and the sandbox keeps it from the unheld files. */
  asking(shell: Tool, confirm: Confirm | undefined, isConfined: boolean): Tool {
    const handler: Tool["handler"] = async (input, context): Promise<ToolResult> => {
      const { command } = input as { command: string };
      const { paths, cleansIgnored, cleansRepositories, remote } = hazardsOf(command, this.#dir);
      if (isConfined && !confirm && remote.length === 0) return shell.handler(input, context);
      // An empty step brings the unheld files up to date, and keeps the wait for an answer out of the command's step.
      if (cleansIgnored || cleansRepositories || paths.some(holdsData)) await this.#checkpoints.step(() => {});
      const { warning, named, unheld } = this.lossesOf(command, isConfined);
      const about = { id: context.meta?.id as string, subject: command, signal: context.signal };
      if (warning && !(await confirm?.(`Run this command?\n${command}\n${warning}`, { kind: "destructive", ...about })))
        return { text: `Not run: the user did not approve. ${warning.trim()}`, isError: true };
      if (named) this.#onGivenUp?.(named);
      this.#released = unheld;
      try {
        return await shell.handler(input, context);
      } finally {
        this.#released = [];
      }
    };
    return { ...shell, handler };
  }
}
