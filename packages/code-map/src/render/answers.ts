import { estimateTokens } from "@devflow/core/tokens";
import { groupBy } from "../common/group-by.js";
import type { Call, Callees, Callers, Definition, Hit, Impact, Matches } from "../common/types.js";
import { byPlace } from "../files/ripgrep.js";
import { shareBudget } from "./budget.js";
import { renderFiles, renderHits } from "./hits.js";

type Section = [heading: string, hits: Hit[]];

const MAX_TARGET_SECTIONS = 8;

export function renderSections(sections: Section[], budget: number, notes: string[] = []): string {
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
          `${heading}${heading && "\n"}${renderHits(own, share - estimateTokens(heading))}`,
    );
  return [...shareBudget(parts, budget - estimateTokens(legend.join("\n"))), ...legend].join("\n");
}

const notDefined = (symbol: string): string =>
  `The project does not define ${symbol}. Check the spelling, or search for it as text.`;

/** A definition also gives its extent, ready for `read`. */
function withExtent(hit: Hit | Definition): Hit {
  return "to" in hit && hit.to > hit.from ? { ...hit, symbol: `${hit.symbol} ${hit.from}-${hit.to}` } : hit;
}

const defined = (definitions: Hit[]): Section => ["Defined:", definitions.map(withExtent)];

export function renderDefinitions(symbol: string, definitions: Hit[], budget: number): string {
  return definitions.length > 0 ? renderSections([["", definitions.map(withExtent)]], budget) : notDefined(symbol);
}

export function callSections(calls: Call[]): Section[] {
  const groups = groupBy(calls, ({ target }) =>
    target ? `Calls of ${target.file}#${target.symbol}:` : "Calls of any of these:",
  );
  return groups.size > MAX_TARGET_SECTIONS
    ? [["Calls of all these (ask for path#name to part them):", calls]]
    : [...groups];
}

export function renderCallers(symbol: string, { definitions, calls, uses }: Callers, budget: number): string {
  const isAmbiguous = new Set(definitions.map(({ file, symbol: name }) => `${file}#${name}`)).size > 1;
  const sections: Section[] = [
    defined(definitions),
    ...(isAmbiguous ? callSections(calls) : [["Calls:", calls] as Section]),
    ["Other uses:", uses],
  ];
  return renderSections(sections, budget, [
    ...(definitions.length === 0 ? [notDefined(symbol)] : []),
    ...(calls.length === 0 ? ["No calls found."] : []),
  ]);
}

export function renderCallees(symbol: string, { definitions, callees }: Callees, budget: number): string {
  if (definitions.length === 0) return notDefined(symbol);
  const traced = callees.filter(({ byName }) => !byName).sort(byPlace);
  const sections: Section[] = [
    defined(definitions),
    ["Calls these:", traced.map(withExtent)],
    ["Calls that could not be traced:", callees.filter(({ byName }) => byName)],
  ];
  const unparsed = definitions.every(({ textOnly }) => textOnly);
  return renderSections(
    sections,
    budget,
    callees.length > 0 ? [] : [unparsed ? "Read it to see what it calls." : "It calls nothing in the project."],
  );
}

export function renderImpact(
  symbol: string,
  { definitions, reached, tests, complete }: Impact,
  budget: number,
): string {
  const inTests = new Set(tests);
  const code = reached.filter(({ file, depth }) => depth === 1 || !inTests.has(file));
  const levels = [...groupBy(code, ({ depth }) => depth)].map(
    ([depth, hits]): Section => [depth === 1 ? "Used by:" : `Then, ${depth} steps away:`, hits],
  );
  return renderSections([defined(definitions), ...levels], budget, [
    ...(definitions.length === 0 ? [notDefined(symbol)] : []),
    tests.length > 0 ? `Tests reached:\n${renderFiles(tests, budget / 4)}` : "No test was reached.",
    ...(complete ? [] : ["It may reach further: ask for the impact of the outermost symbols."]),
  ]);
}

export function renderMatches({ hits, literal }: Matches, budget: number): string {
  if (hits.length === 0) return "No matches. Ignored files are searched only when given as the path.";
  return renderSections([["", hits]], budget, literal ? ["Searched as plain text."] : []);
}
