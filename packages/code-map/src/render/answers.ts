import { estimateTokens } from "@devflow/core/tokens";
import { groupBy } from "../common/group-by.js";
import type { Call, Callees, Callers, Hit, Impact, Matches } from "../common/types.js";
import { byPlace } from "../files/ripgrep.js";
import { shareBudget } from "./budget.js";
import { type HitView, renderFiles, renderHits } from "./hits.js";

type Section = [heading: string, hits: Hit[]];

const MAX_TARGET_SECTIONS = 8;

export function renderSections(sections: Section[], budget: number, notes: string[] = [], view?: HitView): string {
  const hits = sections.flatMap(([, own]) => own);
  const legend = [
    ...(hits.some(({ byName }) => byName) ? ["? = matched by name alone"] : []),
    ...(hits.some(({ textOnly }) => textOnly) ? ["Files in a language with no parser were searched as text."] : []),
    ...notes,
  ];
  const parts = sections
    .filter(([, own]) => own.length > 0)
    .map(
      ([heading, own]) =>
        (share: number) =>
          `${heading}${heading && "\n"}${renderHits(own, share - estimateTokens(heading), view)}`,
    );
  return [...shareBudget(parts, budget - estimateTokens(legend.join("\n"))), ...legend].join("\n");
}

const notDefined = (symbol: string): string =>
  `The project does not define ${symbol}. Check the spelling, or search for it as text.`;

const defined = (definitions: Hit[]): Section => ["Defined:", definitions];

const outsideBodies = (hits: Hit[], view?: HitView): Section[] => [
  ["", hits.filter((hit) => !view?.inBodies.has(hit))],
];

export function renderDefinitions(symbol: string, definitions: Hit[], budget: number, view?: HitView): string {
  return definitions.length > 0
    ? renderSections(outsideBodies(definitions, view), budget, [], view)
    : notDefined(symbol);
}

export function callSections(calls: Call[]): Section[] {
  const groups = groupBy(calls, ({ target }) =>
    target ? `Calls of ${target.file}#${target.symbol}:` : "Calls of any of these:",
  );
  return groups.size > MAX_TARGET_SECTIONS
    ? [["Calls of all these (ask for path#name to part them):", calls]]
    : [...groups];
}

export function renderCallers(
  symbol: string,
  { definitions, calls, uses, untraced }: Callers,
  budget: number,
  view?: HitView,
): string {
  const isAmbiguous = new Set(definitions.map(({ file, symbol: name }) => `${file}#${name}`)).size > 1;
  const sections: Section[] = [
    defined(definitions),
    ...(isAmbiguous ? callSections(calls) : [["Calls:", calls] as Section]),
    ["Other uses:", uses],
  ];
  return renderSections(
    sections,
    budget,
    [
      ...(definitions.length === 0 ? [notDefined(symbol)] : []),
      ...(calls.length === 0 ? ["No calls found."] : []),
      ...(untraced ? [`Too many files to trace: ${untraced} were matched by name alone.`] : []),
    ],
    view,
  );
}

export function renderCallees(
  symbol: string,
  { definitions, callees }: Callees,
  budget: number,
  view?: HitView,
): string {
  if (definitions.length === 0) return notDefined(symbol);
  const traced = callees.filter(({ byName }) => !byName).sort(byPlace);
  const sections: Section[] = [
    defined(definitions),
    ["Calls these:", traced],
    ["Calls that could not be traced:", callees.filter(({ byName }) => byName)],
  ];
  const unparsed = definitions.every(({ textOnly }) => textOnly);
  return renderSections(
    sections,
    budget,
    callees.length > 0 ? [] : [unparsed ? "Read it to see what it calls." : "It calls nothing in the project."],
    view,
  );
}

export function renderImpact(
  symbol: string,
  { definitions, reached, tests, complete }: Impact,
  budget: number,
  view?: HitView,
): string {
  const inTests = new Set(tests);
  const code = reached.filter(({ file, depth }) => depth === 1 || !inTests.has(file));
  const levels = [...groupBy(code, ({ depth }) => depth)].map(
    ([depth, hits]): Section => [depth === 1 ? "Used by:" : `Then, ${depth} steps away:`, hits],
  );
  return renderSections(
    [defined(definitions), ...levels],
    budget,
    [
      ...(definitions.length === 0 ? [notDefined(symbol)] : []),
      tests.length > 0 ? `Tests reached:\n${renderFiles(tests, budget / 4)}` : "No test was reached.",
      ...(complete ? [] : ["It may reach further: ask for the impact of the outermost symbols."]),
    ],
    view,
  );
}

export function renderMatches({ hits, literal, anyCase }: Matches, budget: number, view?: HitView): string {
  if (hits.length === 0) return "No matches outside ignored files.";
  const notes = [
    ...(literal ? ["Searched as plain text."] : []),
    ...(anyCase ? ["Matched only in another letter case."] : []),
  ];
  return renderSections(outsideBodies(hits, view), budget, notes, view);
}
