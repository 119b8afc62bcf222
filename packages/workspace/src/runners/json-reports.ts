import path from "node:path";
import { JsonLog } from "@devflow/core/log";
import * as z from "zod";
import type { Entry } from "./report.js";

const text = z.string().optional().catch(undefined);
const rowSchema = z.union([
  z.object({
    test: z.object({
      name: z.string(),
      file: text,
      status: z.enum(["passed", "failed", "skipped"]),
      message: text,
      trace: text,
      ms: z.number().optional().catch(undefined),
    }),
  }),
  z.object({ error: z.object({ file: text, message: z.string(), trace: text }) }),
]);

/** The rows that our own reporters write. */
export const readRows = (file: string): Entry[] =>
  new JsonLog(file, { version: 1 }).read().flatMap((row) => rowSchema.safeParse(row).data ?? []);

const jestSchema = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: text,
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

/** jest's JSON, which vitest writes too. */
export function readJest(json: string): Entry[] {
  return jestSchema.parse(JSON.parse(json)).testResults.flatMap(({ name: file, status, message, assertionResults }) => {
    const tests = assertionResults.map(
      (test): Entry => ({
        test: {
          file,
          name: [...test.ancestorTitles.filter(Boolean), test.title].join(" > "),
          status: test.status === "passed" || test.status === "failed" ? test.status : "skipped",
          message: test.failureMessages?.[0],
        },
      }),
    );
    const isExplained = status !== "failed" || assertionResults.some((test) => test.status === "failed");
    const cause = message?.replace(/^.*Test suite failed to run/, "") || "It failed outside its tests.";
    return isExplained ? tests : [...tests, { error: { file, message: cause } }];
  });
}

const playwrightError = z.object({ message: text, stack: text, location: z.object({ file: z.string() }).optional() });
const playwrightSuite = z.object({
  title: z.string(),
  file: z.string(),
  specs: z.array(
    z.object({
      title: z.string(),
      tests: z.array(
        z.object({
          projectName: text,
          status: z.enum(["expected", "flaky", "unexpected", "skipped"]),
          results: z.array(z.object({ error: playwrightError.optional() })),
        }),
      ),
    }),
  ),
  get suites(): z.ZodOptional<z.ZodArray<typeof playwrightSuite>> {
    return z.array(playwrightSuite).optional();
  },
});
const playwrightSchema = z.object({
  config: z.object({ rootDir: z.string() }),
  suites: z.array(playwrightSuite),
  errors: z.array(playwrightError),
});
const PLAYWRIGHT_STATUSES = { expected: "passed", flaky: "passed", unexpected: "failed", skipped: "skipped" } as const;

export function readPlaywright(json: string): Entry[] {
  const { config, suites, errors } = playwrightSchema.parse(JSON.parse(json));
  const testsIn = (suite: z.infer<typeof playwrightSuite>, file: string, titles: string[]): Entry[] => [
    ...suite.specs.flatMap(({ title, tests }) =>
      tests.map(({ projectName, status, results }) => ({
        test: {
          file,
          name: [projectName, ...titles, title].filter(Boolean).join(" > "),
          status: PLAYWRIGHT_STATUSES[status],
          message: results.at(-1)?.error?.message,
          trace: results.at(-1)?.error?.stack,
        },
      })),
    ),
    ...(suite.suites ?? []).flatMap((inner) => testsIn(inner, file, [...titles, inner.title])),
  ];
  return [
    ...suites.flatMap((suite) => testsIn(suite, path.resolve(config.rootDir, suite.file), [])),
    ...errors.map(({ message = "", location }) => ({ error: { file: location?.file, message } })),
  ];
}
