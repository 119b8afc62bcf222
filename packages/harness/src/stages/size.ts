import { estimateTokens } from "@devflow/core/tokens";
import type { Location } from "@devflow/handoff";

export const SMALL_FILES = 3;
const SMALL_TOKENS = 250;
const SMALL_ITEMS = 3;
const LIST_ITEM = /^\s*(?:[-*•]\s|\d+[.)]\s|\d+[、）])/gm;

/** Sizing costs no request. It leans to small, because Solo escalates and keeps its work. */
export function sizeOf(requirement: string, named: Location[]): "small" | "full" {
  const namedFiles = new Set(named.map(({ file }) => file).filter((file) => requirement.includes(file)));
  const items = requirement.match(LIST_ITEM)?.length ?? 0;
  return estimateTokens(requirement) > SMALL_TOKENS || items > SMALL_ITEMS || namedFiles.size > SMALL_FILES
    ? "full"
    : "small";
}
