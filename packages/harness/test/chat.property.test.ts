import { applyPatch } from "diff";
import fc from "fast-check";
import { quote } from "shlex";
import { expect, test } from "vitest";
import { hazardsOf } from "../src/chat/hazards.js";
import { fileDiff } from "../src/tools/file-diff.js";
import { addressesIn } from "../src/tools/web.js";

const SEEDED = { seed: 17, numRuns: 200 };
const text = fc.array(fc.constantFrom("a\n", "b\r\n", "\n", "-- c\n", "+d", "中")).map((parts) => parts.join(""));

test("an edit's diff turns the old text into the new", () => {
  const property = fc.property(text, text, (before, after) => {
    const { diff } = fileDiff({ path: "f", before: Buffer.from(before), after: Buffer.from(after) }, (same) => same);
    expect(diff ? applyPatch(before, diff, { autoConvertLineEndings: false }) : before).toBe(after);
  });
  fc.assert(property, SEEDED);
});

test("a deletion is found however it is wrapped, and never in an argument", () => {
  const wrappers = fc.constantFrom(
    (inner) => `true && { ${inner}; }`,
    (inner) => `echo "$( ${inner} )" | cat`,
    (inner) => `while false; do ${inner}; done`,
    (inner) => `bash -lc ${quote(inner)}`,
    (inner) => `eval ${quote(inner)}`,
  );
  const property = fc.property(fc.array(wrappers, { maxLength: 4 }), (layers) => {
    const line = layers.reduce((inner, wrap) => wrap(inner), "A=1 rm -rf 'my data'");
    expect(hazardsOf(line, "/project").paths).toEqual(["/project/my data"]);
    expect(hazardsOf(`echo ${quote(line)}`, "/project").paths).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test("any text can be searched for hazards and addresses", () => {
  const pieces = fc.constantFrom(..."rm ,mv ,cd ,find ,> ,$(,),',\",`,|,;,<<a\n,-c ,sh ,http://,[,a, ".split(","));
  const property = fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
    const line = parts.join("");
    for (const file of hazardsOf(line, "/project").paths) expect(file).toMatch(/^\//);
    for (const address of addressesIn(line)) expect(line).toContain(address);
  });
  fc.assert(property, SEEDED);
});
