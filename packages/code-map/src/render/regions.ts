import { clipToTokens } from "@devflow/core/tokens";
import type { Region } from "../common/types.js";
import { label } from "./hits.js";

/** The start of a region that fits both limits, in whole lines unless the first alone is too long. */
export function clipRegion(region: Region, maxLines: number, maxTokens: number): Region {
  const clipped = clipToTokens(region.text, maxTokens);
  const lines = clipped.split("\n", maxLines + 1);
  if (clipped === region.text && lines.length <= maxLines) return region;
  const whole = lines.length > 1 ? lines.slice(0, -1) : [`${clipped} [line cut]`];
  return { ...region, to: region.from + whole.length - 1, text: whole.join("\n") };
}

export function regionHeading({ file, from, to, lines, symbol, textOnly }: Region): string {
  if (lines === 0) return `## ${file} is empty`;
  const about = symbol ? ` ${label(symbol)}` : to - from + 1 < lines ? ` of ${lines}` : "";
  return `## ${file}:${from}-${to}${about}${textOnly ? " (found as text: this language is not parsed)" : ""}`;
}
