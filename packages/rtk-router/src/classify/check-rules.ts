import { afterOptions, packageManagerArgs } from "./launchers.js";
import type { Rule, Verdict } from "./types.js";
import { CHECK, ENDLESS, has, names, native, WRITE } from "./verdicts.js";

const CHECKERS = names(`vitest jest mocha ava tap c8 nyc tsc tsgo vue-tsc svelte-check eslint oxlint stylelint publint
  pytest py.test unittest tox nox mypy pyright flake8 pylint staticcheck gotestsum shellcheck rspec rubocop phpunit
  phpstan ctest`);
const FORMATTERS = names("prettier black isort rustfmt");

/** Programs that check only under some subcommands. */
const CHECK_VERBS = new Map(
  Object.entries({
    go: "test build vet",
    cargo: "test t build b check c clippy nextest doc",
    "golangci-lint": "run",
    biome: "check lint ci",
    ruff: "check",
    deno: "test check lint",
    dotnet: "test build",
    swift: "test build",
    bazel: "test build",
    playwright: "test",
    coverage: "run",
    vite: "build",
    next: "build lint",
  }).map(([program, verbs]) => [program, names(verbs)]),
);
const WRITE_VERBS = names("fmt format fix install i ci add remove rm uninstall update up upgrade publish generate mod");

const CHECK_WORD = /^(t|tests?|spec|e2e|lint|check|typecheck|types|tsc|build|compile|verify|vet|clippy|coverage|ci)$/;
const WRITE_WORD =
  /^((auto)?fix|write|seed|reset|setup|drop|upload|commit|update|u|snapshots?|deploy|publish|release|install|migrate|clean|push|gen|generate)$/;
const ENDLESS_WORD = /^(watch|dev|serve|start|ui|debug|open|preview)$/;

/** A project's script is judged by the words of its name: `test:unit` checks, `lint:fix` writes. */
function judgeScript(name: string): Verdict {
  const words = name.split(/[^a-zA-Z\d]+|(?=[A-Z])/).map((word) => word.toLowerCase());
  if (has(words, ENDLESS_WORD)) return ENDLESS;
  if (has(words, WRITE_WORD) || (has(words, /^(fmt|format)$/) && !words.includes("check"))) return WRITE;
  if (has(words, CHECK_WORD) && !words.includes("json")) return CHECK;
  return native("other", "a script that is not named as a check");
}

/** Short flags mean different things to each tool, and behind a script the tool is unknown. */
function judgeShortFlags(program: string, args: string[]): Verdict {
  if (args.includes("-u") || (program === "rubocop" && has(args, /^-[aAx]$/))) return WRITE;
  const watches = program === "pytest" ? "-f" : program === "jest" ? undefined : "-w";
  return watches && args.includes(watches) ? ENDLESS : CHECK;
}

function judgeTool(program: string, args: string[]): Verdict | undefined {
  const [verb = ""] = afterOptions(args, /^(-C|--manifest-path)$/);
  if (program === "vitest" && /^(watch|dev|init|list)$/.test(verb)) return ENDLESS;
  if (program === "playwright" && args.includes("--debug")) return ENDLESS;
  if (CHECKERS.has(program) || CHECK_VERBS.get(program)?.has(verb)) return judgeShortFlags(program, args);
  if (/^(node|tsx)$/.test(program) && args.includes("--test")) return CHECK;
  if (program === "gofmt") return args.includes("-w") ? WRITE : native("check", "lists files or prints source");
  if (FORMATTERS.has(program) || (CHECK_VERBS.has(program) && /^(fmt|format)$/.test(verb))) {
    return args.includes("--check") && !args.includes("--diff") ? CHECK : WRITE;
  }
  return CHECK_VERBS.has(program) && WRITE_VERBS.has(verb) ? WRITE : undefined;
}

/** These rewrite source files, and print only which, or what they could not mend. */
export function isFormatter(program: string, args: string[]): boolean {
  if (/^(npm|pnpm|yarn|bun|make|just|cargo|go|deno|dotnet)$/.test(program))
    return has(args.slice(0, 2), /^(fmt|format|lint:fix)$/);
  return FORMATTERS.has(program) || /^(gofmt|ruff|biome|eslint)$/.test(program);
}

export const toolRule: Rule = { name: "tools", judge: judgeTool };

export const packageScriptRule: Rule = {
  name: "package-scripts",
  judge(program, args): Verdict | undefined {
    if (!/^(npm|pnpm|yarn|bun)$/.test(program)) return undefined;
    const [verb = "install", ...afterVerb] = packageManagerArgs(program, args);
    if (WRITE_VERBS.has(verb)) return WRITE;
    const [name = "", ...rest] = /^run(-script)?$/.test(verb)
      ? packageManagerArgs(program, afterVerb)
      : [verb, ...afterVerb];
    // pnpm, yarn and bun also run installed programs by name.
    const verdict = judgeTool(name, rest) ?? taskRunnerRule.judge(name, rest) ?? judgeScript(name);
    if (verdict !== CHECK) return verdict;
    return judgeShortFlags(name, program === "npm" && !rest.includes("--") ? [] : rest);
  },
};

const TASK_RUNNERS = names("make gmake just task mise turbo nx rake gradle gradlew mvn mvnw");
const TASK_OPTIONS = /^(-[CfF]|-pl|--(directory|file|justfile|filter|tests))$/;

export const taskRunnerRule: Rule = {
  name: "task-runners",
  judge(program, args): Verdict | undefined {
    if (!TASK_RUNNERS.has(program)) return undefined;
    if (has(args, /^(-n|--dry-run|--dry)$/)) return native("other", "prints commands");
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    const tasks = args
      .slice(0, end)
      .filter((arg, index) => !/^-|=|^\d+$|^:::$/.test(arg) && !TASK_OPTIONS.test(args[index - 1] ?? ""));
    if (/^(mise|turbo|nx)$/.test(program) && /^(run|r)$/.test(tasks[0] ?? "")) tasks.shift();
    if (tasks.length === 0) return program.endsWith("make") ? CHECK : undefined;
    // Only make and the JVM tools take several tasks; after the others' first task come its arguments.
    const judged = /^(just|mise|nx)$/.test(program) && !args.includes(":::") ? tasks.slice(0, 1) : tasks;
    const verdicts = judged.map((task) => (task === "all" ? CHECK : judgeScript(task)));
    return verdicts.find((verdict) => verdict !== CHECK) ?? judgeShortFlags(program, args);
  },
};
