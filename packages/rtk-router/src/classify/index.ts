import { isFormatter, packageScriptRule, taskRunnerRule, toolRule } from "./check-rules.js";
import { fileRule } from "./file-rules.js";
import { gitRule } from "./git-rule.js";
import { guard } from "./guards.js";
import { type Invocation, unwrap } from "./launchers.js";
import { readScript, type Step } from "./script.js";
import type { Classification, ClassifyOptions, CommandKind, Rule, Tier, TierOverrides, Verdict } from "./types.js";
import { names, native } from "./verdicts.js";

export type * from "./types.js";

const BUILT_IN_RULES: Rule[] = [gitRule, fileRule, toolRule, packageScriptRule, taskRunnerRule];

/** These print little or nothing, and leave the verdict to the rest of the command. */
const NEUTRAL = names("cd pushd popd pwd echo true set export unset sleep");
const KINDS_BY_WEIGHT: CommandKind[] = ["write", "check", "other", "search", "read"];
const MAX_COMMAND_LENGTH = 100_000;

function configuredTier({ program, args }: Invocation, words: string[], tiers: TierOverrides): Tier | undefined {
  const matches = (["native", "limited", "compress"] as const).flatMap((tier) =>
    (tiers[tier] ?? [])
      .map((prefix) => ({ tier, prefix: prefix.trim().split(/\s+/) }))
      .filter(({ prefix }) => [words, [program, ...args]].some((all) => prefix.every((word, at) => all[at] === word))),
  );
  return matches.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.tier;
}

function askRules({ program, args }: Invocation, rules: Rule[]): Verdict {
  if (/^devflow(-|$)/.test(program)) return native("other", "workflow state");
  for (const rule of [...rules, ...BUILT_IN_RULES]) {
    const verdict = rule.judge(program, args);
    if (verdict) return verdict;
  }
  return native("other", "no rule knows this command");
}

function judgeStep(step: Step, options: ClassifyOptions): Verdict | undefined {
  const invocation = unwrap(step.words);
  const { program, args, variables } = invocation;
  if (!step.writesFile && (program === "" || NEUTRAL.has(program))) {
    const exported = program === "export" ? args : variables;
    return guard({ program, args: program === "cd" ? args : [], variables: exported }, native("other", ""));
  }

  const inlineScript = /^(ba|z|da)?sh$/.test(program) && /^-[el]*c$/.test(args[0] ?? "") ? args[1] : undefined;
  const ruled = inlineScript ? judgeCommand(inlineScript, options) : askRules(invocation, options.rules ?? []);
  if (step.writesFile && ruled.kind !== "check") return native("write", "writes a file");

  const tier = configuredTier(invocation, step.words.slice(variables.length), options.tiers ?? {});
  const verdict = tier ? { ...ruled, tier, reason: "set in the config" } : ruled;
  if (verdict.tier === "native") return verdict;
  return step.opaque ? native(verdict.kind, "a variable hides an argument") : (guard(invocation, verdict) ?? verdict);
}

function judgeCommand(command: string, options: ClassifyOptions): Verdict {
  if (command.length > MAX_COMMAND_LENGTH) return native("other", "too long to judge");
  const { steps, obstacle } = readScript(command);
  const verdicts = steps.flatMap((step) => judgeStep(step, options) ?? []);
  const kind = KINDS_BY_WEIGHT.find((candidate) => verdicts.some((verdict) => verdict.kind === candidate)) ?? "other";
  const refusal = obstacle ?? verdicts.find(({ tier }) => tier === "native")?.reason;
  if (refusal !== undefined) return native(kind, refusal);

  const strictest = verdicts.find(({ tier }) => tier === "limited") ?? verdicts[0];
  if (!strictest) return native(kind, "nothing to fold");
  const shapes = new Set(verdicts.map(({ shape = "report" }) => shape));
  // Matches are regrouped by file, which would run two searches together.
  const mixed = shapes.size > 1 || (shapes.has("matches") && verdicts.length > 1);
  return mixed ? native(kind, "mixes outputs that cannot be told apart") : { ...strictest, kind };
}

/**
 * Whether a chain is native only for the formatters or the `git diff` beside its checks. Nothing in it prints a file, so
 * all but the diffs can be read as a report.
 */
export function isChainOfChecks(command: string, options: ClassifyOptions = {}): boolean {
  if (command.length > MAX_COMMAND_LENGTH) return false;
  const { steps, obstacle } = readScript(command);
  const judged = steps.flatMap((step) => {
    const verdict = judgeStep(step, options);
    return verdict ? [{ ...unwrap(step.words), ...verdict }] : [];
  });
  return (
    obstacle === undefined &&
    judged.some(({ tier, kind }) => tier === "compress" && kind === "check") &&
    judged.every(({ program, args, variables, tier, kind, shape }) => {
      if (program === "git") return tier === "compress" || (tier === "limited" && shape === "diff");
      return tier === "compress" || (kind === "write" && variables.length === 0 && isFormatter(program, args));
    })
  );
}

/** Decides whether a command's output may be folded. Runs nothing; whatever is not understood stays native. */
export function classify(command: string, options: ClassifyOptions = {}): Classification {
  const verdict = judgeCommand(command, options);
  return { route: verdict.tier === "native" ? "native" : "compress", ...verdict };
}
