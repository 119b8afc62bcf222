import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { checkEvidence } from "../src/stages/evidence.js";

test("with no test report, only the evidence's file has to exist", async () => {
  const stage = { dir: scratchDir({ "a.test.js": "" }), checker: { prove: async () => ({ run: { results: [] } }) } };
  const evidence = ["a.test.js > works without source.end", "gone.test.js > works"];
  const { handoff, wrong } = await checkEvidence({ fields: { evidence } }, stage);
  expect(wrong).toEqual(["gone.test.js > works"]);
  expect(handoff.fields.evidence[0]).toContain("not confirmed");
});
