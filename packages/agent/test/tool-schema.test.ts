import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { toObjectSchema } from "../src/model/tool-schema.js";

test("a choice at the root becomes one object that allows whatever an alternative did", () => {
  const form = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.constantFrom("text", 1, true));
  const schemaOf = (value) => ({
    properties: Object.fromEntries(Object.entries(value).map(([name, field]) => [name, { type: typeof field }])),
    required: Object.keys(value),
  });
  fc.assert(
    fc.property(fc.array(form, { minLength: 1 }), fc.constantFrom("anyOf", "oneOf"), (values, word) => {
      const merged = toObjectSchema({ [word]: values.map(schemaOf) });
      expect([merged.type, word in merged]).toEqual(["object", false]);
      for (const value of values) expect(z.fromJSONSchema(merged).safeParse({ ...value }).success).toBe(true);
    }),
    { seed: 1 },
  );
});

test("references at the root are followed, and an array says what it holds", () => {
  const $defs = { Input: { properties: { list: { type: "array" } }, required: ["list"] } };
  for (const root of [{ $ref: "#/$defs/Input" }, { allOf: [{ $ref: "#/$defs/Input" }] }]) {
    expect(toObjectSchema({ ...root, $defs })).toMatchObject({
      properties: { list: { items: {} } },
      required: ["list"],
    });
  }
});
