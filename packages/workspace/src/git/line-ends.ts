import { appendFile, mkdir } from "node:fs/promises";
import path from "node:path";
import { git, gitPaths } from "./git.js";
import { exactPattern } from "./tree.js";

const CONVERTED = ["text", "eol=lf", "eol=crlf"].map((attribute) => `:(attr:${attribute})`);
const COMMITTED_WITH_CRLF = /^i\/(?:crlf|mixed) +w\/\S* +attr\/text(?!=auto)[^\t]*\t(.+)$/s;

/**
 * A file that was committed with CRLF against the project's own attributes counts as changed from the moment it is checked
 * out, and would pass for a model's work. In the clone, such files are taken byte for byte.
 */
export async function keepCommittedLineEnds(dir: string): Promise<void> {
  const rows = await gitPaths(dir, ["ls-files", "--eol", "--", ...CONVERTED]);
  const files = rows.flatMap((row) => COMMITTED_WITH_CRLF.exec(row)?.[1] ?? []);
  if (files.length === 0) return;
  const lines = files.map((file) => `${JSON.stringify(exactPattern(file))} -text\n`);
  await mkdir(path.join(dir, ".git/info"), { recursive: true });
  await appendFile(path.join(dir, ".git/info/attributes"), `\n${lines.join("")}`);
  await git(dir, ["checkout-index", "--force", "--index", "-z", "--stdin"], {}, files.join("\0"));
}
