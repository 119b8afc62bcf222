import { existsSync } from "node:fs";
import path from "node:path";
import { SIGNS } from "../runners/needs.js";
import type { Need } from "../runners/report.js";
import { showsPassingTests } from "./failures.js";

const ADVICE: Record<Exclude<Need, "secrets">, string> = {
  sandbox:
    'The sandbox refused a read, a write or a Unix socket. Set "allowRead", "allowWrite" or "allowUnixSockets" under "sandbox"',
  program: 'A program is missing. Install it, or name other commands under "checks"',
  package: 'Install the project\'s packages in your checkout, or name the commands under "setup"',
  network:
    'It needs a server that it cannot reach. Allow the host under "sandbox": {"allowedDomains": [...]}, or name other "checks"',
};
const MISSING_PYTHON_MODULE = /No module named '?(\w+)/;

/**
 * What a failing check blames other than the code, and the line that says so. A check in which some tests pass has a
 * working environment, and so has one that misses a file of the project's own: that may be what the run is to write.
 */
export function blameOf(lines: string[], exitCode: number, dir: string): { need: Need; line: string } | undefined {
  if (showsPassingTests(lines)) return undefined;
  for (const [sign, need] of SIGNS) {
    const line = lines.find((text) => sign.test(text));
    if (line) return { need, line };
  }
  const isOwn = (name: string): boolean => [name, `src/${name}`].some((place) => existsSync(path.join(dir, place)));
  const missing = lines.find((line) => {
    const name = MISSING_PYTHON_MODULE.exec(line)?.[1];
    return name && !isOwn(name);
  });
  if (missing) return { need: "package", line: missing };
  return exitCode === 126 || exitCode === 127 ? { need: "program", line: lines.findLast(Boolean) ?? "" } : undefined;
}

/** Why a failing check cannot be used, and what helps. One that needs a secret can: it leaves a change unverified. */
export function whyBroken(lines: string[], exitCode: number, dir: string): string | undefined {
  const blame = blameOf(lines, exitCode, dir);
  return blame && blame.need !== "secrets" ? `${blame.line}\n${ADVICE[blame.need]} in devflow.config.json.` : undefined;
}
