import { appendFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonLog } from "../src/log.js";

const newLog = (strict) => new JsonLog(path.join(scratchDir(), "a", "log.jsonl"), { version: 1, strict });

test.each([true, false])("torn lines cost no whole entry (strict: %s)", (strict) => {
  const log = newLog(strict);
  const step = fc.record({ text: fc.string({ unit: "binary" }), torn: fc.option(fc.nat()) });
  log.append({});
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      writeFileSync(log.file, "");
      for (const { text, torn } of steps) {
        const line = Buffer.from(JSON.stringify({ text }));
        if (torn !== null) appendFileSync(log.file, line.subarray(0, torn % line.length));
        log.append({ text });
      }
      expect(log.read().map(({ text }) => text)).toEqual(steps.map(({ text }) => text));
      expect(log.read()[0]?.version).toBe(steps.length > 0 ? 1 : undefined);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a strict log refuses a damaged line, and any log a newer format", () => {
  const log = newLog(true);
  expect(log.read()).toEqual([]);
  log.append({});
  appendFileSync(log.file, "garbage\n");
  expect(() => log.read()).toThrow("Line 2 of");
  expect(new JsonLog(log.file, { version: 1 }).read()).toHaveLength(1);
  expect(() => new JsonLog(log.file, { version: 0 }).read()).toThrow("newer DevFlow");
});
