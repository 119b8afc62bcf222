import path from "node:path";
import { quote } from "shlex";
import { parse } from "unbash";
import { expandScript, readManifest } from "../ecosystems/node-project.js";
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
