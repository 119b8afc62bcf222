// Finds what a command line would destroy. It guards against a model's mistakes; the sandbox guards against tricks.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type Command, parse, type Word } from "unbash";

export interface Hazards {
  /** What it deletes or overwrites. A pattern stands as it is written. */
  paths: string[];
  /** It deletes something that is known only when it runs. */
  deletesUnknown: boolean;
  /** `git clean` with ignored files. */
  cleansIgnored: boolean;
  /** With a second `-f`, it removes inner repositories too. */
  cleansRepositories: boolean;
  /** Losses inside `.git`. */
  history: string[];
  /** Losses on other machines or in services. */
  remote: string[];
}

const flag = (letter: string, long: string): string => `(-[a-zA-Z]*${letter}[a-zA-Z]*|--${long}\\S*)( |$)`;
const rules = (table: Record<string, string>): [RegExp, string][] =>
  Object.entries(table).map(([pattern, loss]) => [new RegExp(`^(${pattern})`), loss]);

const HISTORY = rules({
  "git reset .*--(hard|merge|keep)": "staged changes, and the commits that the branch leaves behind",
  [`git branch (.* )?(${flag("[DMCf]", "force")})|git (checkout .*-B|switch .*-C) `]: "a branch's commits",
  [`git tag (.* )?${flag("[df]", "(delete|force)")}|git update-ref `]: "a tag or branch",
  "git stash (drop|clear)": "stashed changes",
  "git (reflog (expire|delete)|prune|gc .*--prune|filter-branch|filter-repo)": "commits",
  [`git (worktree remove|submodule deinit) (.* )?${flag("f", "force")}`]: "another worktree's changes",
});
const REMOTE = rules({
  [`git push (.* )?(${flag("[fd]", "(force|delete|mirror|prune)")}|[+:]\\S)`]: "commits on the remote",
  "(docker|podman) (volume (rm|prune)|system prune|compose .*down .*(-v|--volumes))|docker-compose .*down .*(-v|--volumes)":
    "container volumes",
  "dropdb|(psql|mysql|mariadb|mongosh|redis-cli) .*\\b(DROP|drop|TRUNCATE|truncate|DELETE|delete|FLUSH|flush)":
    "a database's data",
  "kubectl (.* )?delete|(terraform|tofu|pulumi) (.* )?-?destroy|aws s3 (rm|rb)|gh (repo|release) delete":
    "remote resources",
});
const LAUNCHERS = /^(sudo|doas|env|command|exec|nohup|nice|time|timeout|xargs|stdbuf|busybox)$/;
const DELETERS = /^(rm|unlink|shred|truncate|rimraf)$/;
const MAX_DEPTH = 4;

/** Every simple command in a script, those in pipes, loops and substitutions too. */
function commandsIn(source: string): Command[] {
  const commands: Command[] = [];
  JSON.stringify(parse(source), function collect(this: Record<string, unknown>, key, value) {
    if ((this[key] as Command | undefined)?.type === "Command") commands.push(this[key] as Command);
    return value;
  });
  return commands;
}

/** The program and its arguments, behind launchers such as `sudo -u me`. */
function invocationOf(words: string[]): string[] {
  const names = words.map((word) => path.basename(word));
  if (!LAUNCHERS.test(names[0] ?? "") && names[0] !== "npx") return [names[0] ?? "", ...words.slice(1)];
  const at = names.findIndex(
    (name) => DELETERS.test(name) || /^(git|mv|cp|find|dd|(ba|z)?sh|docker|dropdb)$/.test(name),
  );
  return at < 0 ? [] : [names[at] ?? "", ...words.slice(at + 1)];
}

/** With a name to look for, only such files directly in its folders are named: deeper ones are not searched for. */
function deletedByFind(args: string[]): string[] {
  if (!args.some((arg) => arg === "-delete" || DELETERS.test(arg))) return [];
  const starts = args.slice(
    0,
    args.findIndex((arg) => /^[-(!]/.test(arg)),
  );
  const name = args.includes("-name") ? args[args.indexOf("-name") + 1] : "";
  return (starts.length > 0 ? starts : ["."]).map((start) => path.join(start, name ?? ""));
}

function destroyedBy([program = "", ...args]: string[], isFolder: (name: string) => boolean): string[] {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (DELETERS.test(program)) return operands;
  if (program === "dd") return args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []);
  if (program === "tee") return args.includes("-a") ? [] : operands;
  if (program === "rsync") return args.some((arg) => arg.startsWith("--delete")) ? operands.slice(-1) : [];
  if (program === "find") return deletedByFind(args);
  if (program !== "mv" && program !== "cp") return [];
  const [target = "", ...sources] = operands.toReversed();
  const replaced = isFolder(target) ? sources.map((source) => path.join(target, path.basename(source))) : [target];
  return [...replaced, ...(program === "mv" ? sources : [])];
}

export function hazardsOf(source: string, start: string): Hazards {
  const found: Hazards = {
    paths: [],
    deletesUnknown: false,
    cleansIgnored: false,
    cleansRepositories: false,
    history: [],
    remote: [],
  };
  let cwd: string | undefined = start;
  const resolve = (name: string): string | undefined => {
    const plain = name.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, homedir()).replace(/^\$\{?PWD\}?(?=\/|$)/, ".");
    return /[$`]/.test(plain) || !(cwd || path.isAbsolute(plain)) ? undefined : path.resolve(cwd ?? "/", plain);
  };

  function visit(command: Command, depth: number): void {
    const words = [command.name, ...command.args].flatMap((word) =>
      word ? ((word as Word).type === "Word" ? (word as Word).value : word.text) : [],
    );
    const [program = "", ...args] = invocationOf(words);
    for (const redirect of command.redirects)
      if (/^(>|>\||&>)$/.test(redirect.operator) && "target" in redirect)
        found.paths.push(...[resolve(redirect.target?.value ?? "") ?? []].flat());
    if (program === "cd" || program === "pushd") cwd = resolve(args.at(-1) ?? "~");
    const inner =
      program === "eval" ? args.join(" ") : /^(ba|z|da)?sh$/.test(program) && /^-\w*c/.test(args[0] ?? "") && args[1];
    if (inner && depth < MAX_DEPTH) for (const each of commandsIn(inner)) visit(each, depth + 1);

    const targets = destroyedBy([program, ...args], (name) => existsSync(`${resolve(name)}/`)).map(resolve);
    found.paths.push(...targets.filter((target) => target !== undefined));
    found.deletesUnknown ||= DELETERS.test(program) && (targets.includes(undefined) || words.includes("xargs"));
    const line = [program, ...args].join(" ").replace(/^git( (-[Cc] \S+|--?[\w-]+(=\S+)?))*/, "git");
    const cleans = /^git clean\b/.test(line) && !/ (-[a-zA-Z]*n|--dry-run)/.test(line);
    const letters = cleans ? (line.replaceAll("--force", "-f").match(/ -[a-zA-Z]+/g) ?? []).join("") : "";
    found.cleansIgnored ||= /x/i.test(letters);
    found.cleansRepositories ||= /f.*f/.test(letters);
    found.history.push(...HISTORY.flatMap(([pattern, loss]) => (pattern.test(line) ? loss : [])));
    found.remote.push(...REMOTE.flatMap(([pattern, loss]) => (pattern.test(line) ? loss : [])));
  }

  for (const command of commandsIn(source)) visit(command, 0);
  return found;
}
