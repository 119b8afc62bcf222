// Whether passing tests execute the changed code.
import { existsSync, readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import path from "node:path";
import { hasInlineTests, inlineTestsOf } from "../checks/inline-tests.js";
import type { CheckResult } from "../checks/run-check.js";
import type { ChangedFile } from "./change.js";
import { findSites, type Site, withProbes } from "./probes.js";
import { filesOf, loadErrorsOf, testsWith } from "./reports.js";
import { isStatement } from "./test-source.js";
import type { Choice, Trial, Trials } from "./trials.js";

export interface Place {
  changed: ChangedFile;
  /** Absent where the file can be judged only as a whole. */
  site?: Site;
  /** For a whole file: it has changed functions, so a type checker does not count as reaching it. */
  mustRun?: boolean;
}

/** Each costs a run of the tests. What is left over counts as not reached. */
const MOST_SINGLE_TRIALS = 8;
const WATCH_MS = 50;
/** Such a run is mostly start-up, so trying some tests first would save nothing. */
const QUICK_RUN_MS = 2000;
const NONSENSE = "<?php ]) not ( [ valid ' \" in any language\n";

export const nameOf = ({ changed, site }: Place): string => (site ? `${changed.file}:${site.line}` : changed.file);

function changedLines({ file, hunks, after }: ChangedFile): Set<number> {
  const lines = new Set<number>();
  for (const { line, added } of hunks) for (const offset of added.keys()) lines.add(line + offset);
  // Lines deleted from inside a body are stood for by the line after them. A whole deleted function leaves nothing to run.
  const text = after.split("\n");
  for (const { line, added, removed } of hunks) {
    const isDefinition =
      /^\s*(\/[/*]|#|@|(export |pub |async |static |public |private )*(function|def|fn|func|class)\b|[\w<>[\] ]+\(.*\)[^=]*\{$)/;
    const first = removed.find((row) => row.trim() !== "") ?? "";
    const isInsideBody = /^\s/.test(first) && (/^\s*(if|for|while|switch)\b/.test(first) || !isDefinition.test(first));
    if (added.length === 0 && isInsideBody) lines.add(/^\s+[^\s})]/.test(text[line - 1] ?? "") ? line : line - 1);
  }
  for (const module of hasInlineTests(file) ? inlineTestsOf(after) : [])
    for (const offset of module.text.split("\n").keys()) lines.delete(module.line + offset);
  return lines;
}

/** The places that tests would have to execute, in files that still exist. */
export async function placesIn(files: ChangedFile[], { context }: Trials): Promise<Place[]> {
  const places: Place[] = [];
  const statementsOf = (text: string): string => text.split("\n").filter(isStatement).join("\n");
  const gone = files.filter(({ status }) => status === "deleted").map(({ before }) => statementsOf(before));
  for (const changed of files.filter(({ status }) => status !== "deleted")) {
    const { file, after, status } = changed;
    if (status === "added" && after.trim() === "" && /__init__\.py$|keep$|\.typed$/.test(file)) continue;
    // A file that was only moved has no changed statement.
    const lines = status === "added" && gone.includes(statementsOf(after)) ? new Set<number>() : changedLines(changed);
    const sites = await context.code?.readSyntax(file, after, (root) => findSites(root, file, after, lines));
    const running = sites?.filter(({ kind }) => kind !== "declared") ?? [];
    places.push(...(running.length > 0 ? running.map((site) => ({ changed, site })) : [{ changed }]));
  }
  return places;
}

function probed(places: Place[], marks?: string): Record<string, string> {
  const files = new Set(places.filter(({ site }) => site).map(({ changed }) => changed));
  return Object.fromEntries(
    [...files].map((changed) => {
      const sites = places.flatMap((place, id): [number, Site][] =>
        place.site && place.changed === changed ? [[id, place.site]] : [],
      );
      return [changed.file, withProbes(changed.file, changed.after, sites, marks)];
    }),
  );
}

/** Runs tests once with a probe at every site, and tells which were executed. `stopsEarly`: as soon as all were. */
export async function runProbed(
  places: Place[],
  trials: Trials,
  { stopsEarly, ...choice }: Choice & { stopsEarly?: boolean; withUnreported?: boolean },
): Promise<Trial & { ran: Place[] }> {
  const marks = await mkdtemp(path.join(trials.context.shell.sharedDir, "reached-"));
  const marked = (): Place[] => {
    const ids = new Set(readdirSync(marks));
    return places.filter((_, id) => ids.has(String(id)));
  };
  const enough = new AbortController();
  const sites = places.filter(({ site }) => site).length;
  const watch = stopsEarly
    ? setInterval(() => existsSync(marks) && marked().length === sites && enough.abort(), WATCH_MS)
    : undefined;
  try {
    const options = { ...choice, enough: enough.signal };
    return { ...(await trials.try({ write: probed(places, marks) }, options)), ran: marked() };
  } finally {
    clearInterval(watch);
    await rm(marks, { recursive: true, force: true });
  }
}

/** Whether tests fail once these sites throw. It also sees code that runs where no mark can be left, as in a browser. */
export const failsWithTraps = async (places: Place[], trials: Trials, choice?: Choice): Promise<boolean> =>
  (await trials.try({ write: probed(places) }, choice)).fresh.length > 0;

/** Whether a check fails once the place is broken. */
async function isNeeded(place: Place, trials: Trials): Promise<boolean> {
  const { changed, site, mustRun } = place;
  if (site) return failsWithTraps([place], trials);
  const withTypes = !mustRun && /\.([cm]?tsx?|pyi)$/.test(changed.file);
  return (await trials.try({ write: { [changed.file]: NONSENSE } }, { withTypes })).fresh.length > 0;
}

const hasFailures = (results: CheckResult[]): boolean =>
  testsWith("failed", results).length + loadErrorsOf(results).length > 0;

/**
 * The places that passing tests execute. A test that fails anyway vouches for nothing, so its file is left out.
 * `likeliest` are the test files to try first.
 */
async function executed(places: Place[], trials: Trials, likeliest?: string[]): Promise<Place[]> {
  const { context, run } = trials;
  const failing = filesOf([...testsWith("failed", run.results), ...loadErrorsOf(run.results)]);
  const clean = filesOf(testsWith("passed", run.results)).filter((file) => !failing.includes(file));
  const among = async (only?: string[]): Promise<Place[]> => {
    const { results, ran } = await runProbed(places, trials, {
      only,
      stopsEarly: !hasFailures(run.results),
      withUnreported: true,
    });
    return hasFailures(run.results) && hasFailures(results) ? [] : ran;
  };
  const files = [...new Set(places.map(({ changed }) => changed.file))];
  const affected = run.ms > QUICK_RUN_MS ? (likeliest ?? (await context.code?.affectedTests(files))) : [];
  const likely = clean.filter((file) => affected?.includes(file));
  const first = likely.length > 0 && likely.length * 2 <= clean.length ? await among(likely) : [];
  if (places.every((place) => !place.site || first.includes(place))) return first;
  return [...first, ...(await among(hasFailures(run.results) ? trials.choose(clean) : undefined))];
}

/** Places that no passing test reaches; not always all. With `wholeFiles`, one reached place clears its file. */
export async function unreached(places: Place[], trials: Trials, { wholeFiles = false } = {}): Promise<Place[]> {
  const reached = new Set(places.some(({ site }) => site) ? await executed(places, trials) : []);
  const isCleared = (place: Place): boolean =>
    reached.has(place) || (wholeFiles && [...reached].some(({ changed }) => changed === place.changed));
  const open = places.filter((place) => !isCleared(place));
  // Where every test passes, the probes have the last word on all that can be executed.
  const certain = hasFailures(trials.run.results)
    ? []
    : open.filter(({ site, changed }) => site && !isOnlyTypes(changed, places));
  if (certain.length > 0) return certain;

  let trialsLeft = MOST_SINGLE_TRIALS;
  for (const place of open) {
    if (isCleared(place)) continue;
    const whole = isOnlyTypes(place.changed, places) ? { changed: place.changed } : place;
    if (trialsLeft-- === 0 || !(await isNeeded(whole, trials))) return [place];
    reached.add(place);
  }
  return [];
}

export interface Gaps {
  /** A place in each function of which no changed statement is executed. */
  functions: Place[];
  /** What is not executed in the other functions. */
  statements: Place[];
  ran: Place[];
}

/** What passing tests leave out of the changed functions. Those in `known` have been seen to run. */
export async function gapsIn(places: Place[], known: Place[], likeliest: string[], trials: Trials): Promise<Gaps> {
  const inner = places.filter(({ site }) => site?.within !== undefined);
  const unknown = inner.filter((place) => !known.includes(place));
  const ran = [...known, ...(unknown.length > 0 ? await executed(unknown, trials, likeliest) : [])];
  const gaps: Gaps = { functions: [], statements: [], ran };
  const keyOf = ({ changed, site }: Place): string => `${changed.file}:${site?.within}`;
  let trialsLeft = MOST_SINGLE_TRIALS;
  for (const key of new Set(inner.map(keyOf))) {
    const own = inner.filter((place) => keyOf(place) === key);
    const open = own.filter((place) => !ran.includes(place));
    if (open.length < own.length) gaps.statements.push(...open);
    // One gap settles the result, so the rest are not worth a run each.
    else if (gaps.functions.length === 0 && trialsLeft-- > 0 && (await failsWithTraps(own, trials))) ran.push(...own);
    else gaps.functions.push(...own.slice(0, 1));
  }
  return gaps;
}

/** A TypeScript file of types is never loaded, though its imports look like code. */
export const isOnlyTypes = (file: ChangedFile, places: Place[]): boolean =>
  /\.[cm]?ts$/.test(file.file) &&
  /^export (type|interface)\b/m.test(file.after) &&
  !/^(export )?(default |async |abstract )*(const|let|var|function|class|enum)\b/m.test(file.after) &&
  places.every(({ changed, site }) => changed !== file || site?.kind !== "inner");
