import path from "node:path";
import { quote } from "shlex";
import { parse } from "unbash";
import { expandScript, readManifest } from "../ecosystems/node-project.js";
import { git } from "../git/git.js";
import type { Snapshot } from "../git/tree.js";
import type { TestReport } from "../runners/report.js";

const SCRIPT_CHECK = /^(?:cd ([\w./@-]+) && )?(?:npm|pnpm|yarn|bun) (?:run )?([\w:.-]+)$/;
/** Later steps depend on these, so the chain cannot be taken apart. */
const SETS_STATE = /^(cd|pushd|export|source|\.|set|unset)\s|^\w+=\S*$/;

/** The package script that a check runs, if it does nothing else. */
export function scriptRunBy(command: string): { folder: string; name: string } | undefined {
  const [, folder = ".", name] = SCRIPT_CHECK.exec(command) ?? [];
  return name ? { folder, name } : undefined;
}

/** Shell text run as a package manager would run it for the package in `folder`. */
export function asScript(folder: string, text: string): string {
  const bins = folder === "." ? "$PWD/node_modules/.bin" : "$PWD/node_modules/.bin:$OLDPWD/node_modules/.bin";
  return `${folder === "." ? "" : `cd ${quote(folder)}; `}PATH="${bins}:$PATH"; ${text}`;
}

function chainOf(text: string): string[] {
  const { commands, errors } = parse(text);
  const node = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined;
  if (node?.type === "Subshell") return chainOf(text.slice(node.pos + 1, node.end - 1));
  const inSeries = /^(?:run-s|npm-run-all(?: -s)?)((?: \w[\w:.-]*)+)$/.exec(text)?.[1];
  if (inSeries)
    return inSeries
      .trim()
      .split(" ")
      .map((name) => `npm run ${name}`);
  if (node?.type !== "AndOr" || node.operators.some((operator) => operator !== "&&")) return [text];
  const steps = node.commands.map((step) => text.slice(step.pos, step.end));
  return steps.some((step) => SETS_STATE.test(step)) ? [text] : steps.flatMap(chainOf);
}

/** The same step, made to go on after a package fails. Only for `--recursive`: elsewhere `--no-bail` hides the exit code. */
const keepingGoing = (step: string): string =>
  step
    .replace(/^pnpm(?!.*--no-bail)(?=.* (-r|--recursive) )/, "pnpm --no-bail")
    .replace(/^turbo(?!.*(--continue| -- |[;&|])).*/, "$& --continue");

/** Steps that start a test runner, which a report then shows to have run. */
const STARTS_RUNNER =
  /\b(vitest|jest|_?mocha|ava|tap|playwright test|pytest|unittest|rspec|phpunit|(go|cargo) test)\b|--test\b/;

/**
 * What an old failure keeps a check from running: the later steps of `a && b`, and a workspace's other packages.
 * Where the check gave a report, the steps up to its first test runner have run.
 */
export async function laterSteps(dir: string, command: string, report?: TestReport): Promise<string[]> {
  const script = scriptRunBy(command);
  const manifest = script && (await readManifest(path.join(dir, script.folder)));
  const text = manifest && expandScript(manifest.scripts, script.name);
  const chain = chainOf(text ?? command);
  const reached = report?.tests.length
    ? Math.max(
        0,
        chain.findIndex((step) => STARTS_RUNNER.test(step)),
      )
    : 0;
  const steps = chain.flatMap((step, index) =>
    index > reached || keepingGoing(step) !== step ? [keepingGoing(step)] : [],
  );
  return text ? steps.map((step) => asScript(script.folder, step)) : steps;
}

/** Every step of a check: its own words, and a command that runs it alone. */
export async function stepsOf(dir: string, command: string): Promise<{ command: string; text: string }[]> {
  const script = scriptRunBy(command);
  const manifest = script && (await readManifest(path.join(dir, script.folder)));
  const whole = manifest && expandScript(manifest.scripts, script.name);
  return chainOf(whole ?? command).map((text) => ({ text, command: whole ? asScript(script.folder, text) : text }));
}

export type StepKind = "lint" | "types" | "build" | "tests";

const RUNNER = /\b(vitest|jest|mocha|ava|tape?|uvu|pytest|unittest|rspec|phpunit)\b(?![.-])|\s(--)?test(\s|$)/;
const KINDS: [StepKind, RegExp][] = [
  ["types", /\b(tsd|mypy|pyright|flow|attw|svelte-check|type-?check|check-types)\b|tsc\b.*--noEmit|run types\b/],
  ["lint", /lint\b|\b(xo|standard|prettier|biome|ruff|flake8|black|vet|clippy|fmt|rubocop|size-limit|knip)\b/],
  ["build", /\b(build|compile|tsc|tsup|tsdown|unbuild|rollup|webpack|esbuild|babel|rimraf)\b/],
];

export const kindOfStep = (text: string): StepKind =>
  RUNNER.test(text) ? "tests" : (KINDS.find(([, pattern]) => pattern.test(text))?.[0] ?? "tests");

const PLAIN_WORDS = /^[\w ./*=:,@"'-]+$/;
const NEEDS_NPM = "npm_(package|lifecycle|config|execpath|node_execpath|command)|INIT_CWD|^(node-options|script-shell)";

/** Whether `check` is npm starting one plain command, and nothing in `tree` looks at what npm adds or changes. */
export async function worksWithoutNpm(dir: string, tree: Snapshot, check: string): Promise<boolean> {
  const [step, ...more] = /^npm (run )?[\w:.-]+$/.test(check) ? await stepsOf(dir, check) : [];
  if (!step || more.length > 0 || step.command === check || !PLAIN_WORDS.test(step.text)) return false;
  // With --quiet, git answers by its exit code alone: 1 if there is no match.
  return git(dir, ["grep", "--quiet", "-IE", NEEDS_NPM, tree]).then(
    () => false,
    (error: Error) => (error.cause as { exitCode?: number } | undefined)?.exitCode === 1,
  );
}
