import { BYTES_PER_TOKEN, estimateTokens } from "@devflow/core/tokens";
import { clipAtWord } from "@devflow/core/words";

/** A line of a diff between what a test wanted and what it got. */
const DIFFERS = /^\s*[-+](\s|$)/;
const LEFT_OUT = "...";

/**
 * A failure's message in whole lines, as half a value reads like a wrong one. Where it is too long, a diff loses its
 * equal lines first. Only a line that is too long by itself is cut, between words.
 */
export function excerptOf(message: string, maxTokens: number): string {
  const lines = message.trim().split(/\r?\n(?:\s*\n)?/);
  if (estimateTokens(lines.join("\n")) <= maxTokens) return lines.join("\n");
  const firstDiffering = lines.findIndex((line) => DIFFERS.test(line));
  const telling = lines.filter((line, at) => firstDiffering < 0 || at < firstDiffering || DIFFERS.test(line));
  const kept: string[] = [];
  for (const line of telling) {
    // This leaves room for both sides of a comparison.
    const clipped = clipAtWord(line, Math.floor((maxTokens * BYTES_PER_TOKEN) / (telling.length > 1 ? 3 : 1)));
    if (kept.length > 0 && estimateTokens([...kept, clipped].join("\n")) > maxTokens) break;
    kept.push(clipped);
  }
  return [...kept, ...(kept.length < lines.length ? [LEFT_OUT] : [])].join("\n");
}
