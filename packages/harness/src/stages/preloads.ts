// Code that is read for a role in advance. Only what it surely needs: an unused line costs as much as a used one.
import { preloadNamed, readRegions } from "@devflow/code-map";
import type { Stage } from "./stage.js";

const PRELOADED_TOKENS = 8000;
const NAMED_TOKENS = 350;

/** Where the requirement's names are defined, with the bodies of small ones. */
export function namedCode({ code, seen, state }: Stage): Promise<string> {
  return preloadNamed(code.map, state.input.requirement, { seen, maxTokens: NAMED_TOKENS });
}

/** The targets that name a symbol or lines. A file that is merely named is left for the role to look into. */
export async function preloaded({ code, seen }: Stage, targets: string[]): Promise<string> {
  const regions = [...new Set(targets)].filter((target) => /#|:\d/.test(target));
  const text = await readRegions(code.map, regions, PRELOADED_TOKENS, { seen });
  return text && `Already read for you:\n${text}`;
}
