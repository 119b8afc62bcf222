// A cheap first look: text with none of these holds nothing that the rules in content.ts would report.
import { execa } from "execa";

/** In the syntax that JavaScript and ripgrep share. Each starts with plain text, which ripgrep finds fastest. */
const HINTS = String.raw`PRIVATE KEY|(?:SECRET|secret|Secret)_?(?:ACCESS|access|Access)|:x-oauth-basic@|_authToken=
  npm_[A-Za-z0-9_]{30}|xox[abopr]-|xapp-|hooks\.slack\.com|HOOKS\.SLACK\.COM|://[^:/\s]+:[^@/\s]+@|sk-[\w-]{24}|lin_api_
  SG\.\w+\.\w|shp(?:pa|ca|at|ss)_|gh[pousr]_\w{30}|github_pat_|ops_ey|AIza|GOCSPX-|k_live_|whsec_
  AccountKey=|SharedAccessKey=|mongodb(?:\+srv)?://|mysqlx?://|postgres(?:ql)?://
  (?:PASSWORD|[Pp]assword|PASSWD|passwd|PWD|[Pp]wd|SECRET|[Ss]ecret|_TOKEN|_KEY|_PASS)["']? *[=:] *["']?[^\s"']*[0-9]`.replaceAll(
  /\n\s*/g,
  "|",
);

/** Well within every system's limit for a command line. */
const LONGEST_ARGUMENTS = process.platform === "win32" ? 24_000 : 120_000;
const FLAGS = ["--no-config", "--no-messages", "--text", "--no-unicode", "--null", `--regexp=${HINTS}`];

export const hintPattern = (): RegExp => new RegExp(HINTS, "g");

/** Those of the files in `dir` that have a hint. Any that ripgrep fails on counts as one. */
export async function withHints(dir: string, names: string[]): Promise<string[]> {
  const found: string[][] = [];
  for (let [from, to] = [0, 0]; from < names.length; from = to) {
    for (let length = 0; to < names.length && length < LONGEST_ARGUMENTS; to++) length += (names[to]?.length ?? 0) + 3;
    const group = names.slice(from, to);
    try {
      const { rgPath } = await import("@vscode/ripgrep");
      const args = [...FLAGS, "--files-with-matches", "--", ...group.map((name) => `./${name}`)];
      const { stdout, exitCode } = await execa(rgPath, args, { cwd: dir, stdin: "ignore", reject: false });
      const listed = stdout.split("\0").slice(0, -1);
      found.push(exitCode === 0 || exitCode === 1 ? listed.map((name) => name.slice("./".length)) : group);
    } catch {
      found.push(group);
    }
  }
  return found.flat();
}

/** For one large file. The search does not keep DevFlow from ending. */
export async function hasHint(file: string): Promise<boolean> {
  try {
    const { rgPath } = await import("@vscode/ripgrep");
    // Mapped, so that a file of one long line takes no memory.
    const search = execa(rgPath, [...FLAGS, "--mmap", "--quiet", "--", file], { stdio: "ignore", reject: false });
    search.unref();
    return (await search).exitCode !== 1;
  } catch {
    return true;
  }
}
