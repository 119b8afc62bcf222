import { Parser, type Result } from "tap-parser";
import type { Entry, ReportedTest } from "./report.js";

/** A line that says `ok` or `not ok`, with the subtest that it closes and the last comment above it. */
interface Point {
  result: Result;
  inner?: Point[];
  heading?: string;
}

function pointsOf(events: unknown[]): Point[] {
  const points: Point[] = [];
  let inner: Point[] | undefined;
  let heading: string | undefined;
  for (const [kind, value] of events as [string, unknown][]) {
    if (kind === "child") inner = pointsOf(value as unknown[]);
    if (kind === "comment" && !String(value).startsWith("# Subtest")) heading = String(value).slice(1).trim();
    if (kind !== "assert") continue;
    points.push({ result: value as Result, inner, heading });
    inner = undefined;
  }
  return points;
}

const parse = (tap: string): Point[] => pointsOf(Parser.parse(tap));
const isSkipped = ({ result }: Point): boolean => Boolean(result.skip || result.todo);
const hasFailed = (point: Point): boolean => !point.result.ok && !isSkipped(point);

function failureOf({ result, inner }: Point): { message: string; trace?: string } {
  const deeper = inner?.find(hasFailed);
  if (deeper) return failureOf(deeper);
  const { message, error, diff, details, expected, actual, at, stack } = result.diag ?? {};
  const values = expected === undefined ? [] : [`expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`];
  const said = [message ?? error ?? result.name, diff, ...Object.values(details ?? {}), ...values];
  const joined = (parts: unknown[]): string => parts.filter((part) => typeof part === "string" && part).join("\n");
  return { message: joined(said), trace: joined([stack, at]) || undefined };
}

function testOf(point: Point, name: string): ReportedTest {
  if (hasFailed(point)) return { name, status: "failed", ...failureOf(point) };
  return { name, status: isSkipped(point) ? "skipped" : "passed" };
}

/** Subtests are the tests. Assertions count as tests only where they stand outside any. */
function testsIn(points: Point[], titles: string[] = []): ReportedTest[] {
  return points.flatMap((point) => {
    if (!point.inner && titles.length > 0 && !isSkipped(point)) return [];
    const path = [...titles, point.result.name];
    return [testOf(point, path.join(" > ")), ...testsIn(point.inner ?? [], path)];
  });
}

/** Plain TAP. As tape writes it, a comment names a test, and the lines below it are its assertions. */
export function readTap(tap: string): Entry[] {
  const points = parse(tap);
  if (!points.every(({ heading, inner }) => heading && !inner)) return testsIn(points).map((test) => ({ test }));
  const deciding = new Map<string, Point>();
  for (const point of points) {
    const known = deciding.get(point.heading ?? "");
    if (!known || (hasFailed(point) && !hasFailed(known))) deciding.set(point.heading ?? "", point);
  }
  return [...deciding].map(([name, point]) => ({ test: testOf(point, name) }));
}

/** node-tap's, in which each file is a subtest. */
export function readTapOfFiles(tap: string): Entry[] {
  return parse(tap).flatMap((point): Entry[] => {
    const owner = point.result.name;
    const tests = testsIn(point.inner ?? []);
    const isExplained = !hasFailed(point) || tests.some(({ status }) => status === "failed");
    return [
      ...tests.map((test) => ({ test: { ...test, owner } })),
      ...(isExplained ? [] : [{ error: { file: owner, message: "It failed outside its tests." } }]),
    ];
  });
}

/** ava's, in which a title begins with a short form of its file, unless only one file ran. */
export function readAva(tap: string): Entry[] {
  return parse(tap).map((point): Entry => {
    const { name } = point.result;
    const crashed =
      /^(?:Uncaught exception in|Unhandled rejection in|No tests found in) (.+?)(?:,.*)?$|^(.+) exited (?:with|due)/;
    const [, file, exited] = (hasFailed(point) && crashed.exec(name)) || [];
    if (file ?? exited) return { error: { file: file ?? exited, ...failureOf(point) } };
    const parts = name.split(" › ");
    return { test: { ...testOf(point, parts.at(-1) ?? name), owner: parts.slice(0, -1).join("/") } };
  });
}
