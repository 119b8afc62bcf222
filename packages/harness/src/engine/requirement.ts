// What a run is asked: the user's own words, and others' text that they pointed to.
import { quoteIssue } from "../github/quoted.js";
import { joinSections } from "../state/sections.js";
import type { RunInput } from "../state/types.js";
import { checkedText } from "../state/user-text.js";

export interface RequirementOptions {
  /** It may be left out beside `issue` or `comments`. */
  requirement?: string | undefined;
  /** An issue's number or address, read through `gh`. */
  issue?: string | undefined;
  /** What the user wrote themselves, if `requirement` holds others' text. Only this has the user's authority. */
  ownWords?: string | undefined;
}

export async function requirementOf(
  root: string,
  { requirement = "", issue, ownWords }: RequirementOptions,
  review: string | undefined,
  warn: (text: string) => void,
): Promise<Pick<RunInput, "requirement" | "ownWords" | "issue">> {
  const found = issue === undefined ? undefined : await quoteIssue(root, issue, warn);
  const others = joinSections([found?.text, review]);
  if (!others) return { requirement: checkedText(requirement, "requirement"), ownWords };
  const added = requirement.trim();
  const whole = joinSections([others, added && `The user adds:\n${added}`]);
  return { requirement: checkedText(whole, "requirement"), ownWords: ownWords ?? added, issue: found?.url };
}
