// Hosts change their formats often, so a field of the wrong shape reads as empty and costs the line nothing else.
import type { Usage } from "../../usage.js";
import type { JsonObject } from "./types.js";

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asObjects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const asString = (value: unknown): string => (typeof value === "string" ? value : "");

export const asCount = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0);

export function asTime(value: unknown): number | undefined {
  const time = typeof value === "number" ? value : Date.parse(asString(value));
  return Number.isFinite(time) ? time : undefined;
}

/** The text of a string, a `{text}` block or a list of such blocks. */
export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((block) => asString(asObject(block).text)).join("");
  return asString(isObject(content) ? content.text : content);
}

/** Tool arguments that a host keeps as JSON text. What does not parse stays text. */
export function parseArguments(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** For formats whose input count includes the cached tokens. */
export function inclusiveUsage(input: unknown, parts: Partial<Record<keyof Usage, unknown>>): Usage {
  const usage = asUsage(parts);
  return { ...usage, uncached: Math.max(0, asCount(input) - usage.cacheRead - usage.cacheWrite5m) };
}

export function asUsage(parts: Partial<Record<keyof Usage, unknown>>): Usage {
  return {
    uncached: asCount(parts.uncached),
    cacheRead: asCount(parts.cacheRead),
    cacheWrite5m: asCount(parts.cacheWrite5m),
    cacheWrite1h: asCount(parts.cacheWrite1h),
    output: asCount(parts.output),
    reasoning: asCount(parts.reasoning),
  };
}

export const names = (list: string): ReadonlySet<unknown> => new Set(list.trim().split(/\s+/));
