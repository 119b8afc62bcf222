// Why a change that passes its checks should still be read by the Reviewer.
import { isTestPath } from "@devflow/core/test-files";
import { diffBetween, snapshot, type Verdict } from "@devflow/workspace";
import parseDiff from "parse-diff";
import picomatch from "picomatch";
import type { Config } from "../state/config.js";
import { baseCommit, lastCommit } from "../state/history.js";
import { rungFor } from "../state/ladder.js";
import type { Stage } from "./stage.js";

const MANY_LINES = 300;
const PROSE = /\.(mdx?|rst|adoc)$/;
const NOT_LOGIC = /\.(mdx?|rst|txt|adoc|json|csv|svg|snap|lock|sum)$|-lock\.yaml$|(^|\/)[A-Z]+$/;
const SENSITIVE_WORD =
  /(^|[/._-])(o?auth[nz]?|authenticat\w+|authori[sz]\w+|login|passwords?|crypto|security|secrets?|permissions?|acl|payments?|billing|migrations?)([/._-]|$)/i;
const PIPELINE_FILE = /^(\.github\/(workflows|actions)\/|\.gitlab-ci\.yml$|\.circleci\/|Jenkinsfile$)|\.tf$/;

export interface Risk {
  text: string;
  /** The files that bear on it. Absent when the whole change does. */
  files?: string[];
  isAboutOldTests?: boolean;
}

export function isSensitivePath(file: string, config: Config): boolean {
  const globs = (config.sensitivePaths ?? []).flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
  if (picomatch(globs, { dot: true })(file) || PIPELINE_FILE.test(file)) return true;
  const words = file.replaceAll(/(?<=[a-z])(?=[A-Z])/g, "-");
  return SENSITIVE_WORD.test(words) && !isTestPath(file, config) && !/\.(mdx?|rst|txt)$/.test(file);
}

/** New lines of source code. Lines that only moved, comments and lone brackets are not logic to review. */
export function linesOfLogic(files: parseDiff.File[], config: Config): number {
  const changes = files
    .filter(({ to = "" }) => !isTestPath(to, config) && !NOT_LOGIC.test(to))
    .flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.changes));
  const linesOf = (type: string): string[] =>
    changes.filter((change) => change.type === type).map(({ content }) => content.slice(1).trim());
  const removed = new Set(linesOf("del"));
  return linesOf("add").filter((line) => /\w/.test(line) && !/^(\/\/|\/?\*|# )/.test(line) && !removed.has(line))
    .length;
}

/** Edits that did not fail the checks stay in the tree when a run climbs. */
function keepsLowerWork(stage: Stage): boolean {
  const { state } = stage;
  const rung = rungFor(stage, "solo")?.name;
  return state.history.some(({ role, facts }, at) => {
    const before = lastCommit({ ...state, history: state.history.slice(0, at) });
    return role === "solo" && facts?.rung && facts.rung !== rung && facts.commit !== before;
  });
}

/**
 * The edits of these tests, and the source change that they were fitted to. A test whose own file is unchanged was
 * edited through a fixture or a helper, which may be any file of the tests.
 */
function editsBehind(testFiles: string[], changed: string[], config: Config): string[] {
  const isLocated = testFiles.every((file) => changed.includes(file));
  return changed.filter(
    (file) => testFiles.includes(file) || (isTestPath(file, config) ? !isLocated : !PROSE.test(file)),
  );
}

/** `named` holds the risks that the change's author saw. A count of files is no risk. */
export async function risksOf(stage: Stage, checks: Verdict | undefined, named: string[] = []): Promise<Risk[]> {
  const { dir, config, state } = stage;
  const { review, size, unfinished } = state.input;
  const files = parseDiff(await diffBetween(dir, baseCommit(state), await snapshot(dir), "--unified=0"));
  const paths = [...new Set(files.flatMap(({ from, to }) => [from ?? "", to ?? ""]))].filter(
    (file) => file && file !== "/dev/null",
  );
  const sensitive = paths.filter((file) => isSensitivePath(file, config));
  const lines = size === "small" ? 0 : linesOfLogic(files, config);
  const { level = "unverified", reason = "", unreached, changedTests = [] } = checks?.proof ?? {};
  const risks: (Risk | false | undefined)[] = [
    (review || state.gates.some((gate) => gate === "review" || gate === "test")) && {
      text: "The user asked for a review.",
    },
    rungFor(stage, "solo")?.isLower && { text: "A cheaper model wrote it." },
    keepsLowerWork(stage) && { text: "A cheaper model wrote part of it." },
    unfinished?.isDisputed && { text: "An earlier review sent this work back." },
    level === "unverified" && { text: `The change is unverified. ${reason}`, files: unreached },
    lines > MANY_LINES && { text: `It has ${lines} new lines of logic.` },
    Boolean(checks?.changedChecks.length) && { text: "It changes the checks themselves." },
    changedTests.length > 0 && {
      text: "Old tests no longer hold. Judge whether the requirement calls for that, and whether their edits hide a fault.",
      isAboutOldTests: true,
      files: editsBehind(
        changedTests.map(({ file }) => file),
        paths,
        config,
      ),
    },
    sensitive.length > 0 && { text: `It touches sensitive files: ${sensitive.join(", ")}.`, files: sensitive },
  ];
  return [...risks.filter((risk) => !!risk), ...named.map((text) => ({ text }))];
}
