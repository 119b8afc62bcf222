import { canIsolate } from "@devflow/testkit/isolated";
import { expect, test } from "vitest";
import { hostProject } from "./real-host.js";

test.skipIf(!canIsolate()).each([
  ["codebuddy", "project"],
  ["codebuddy", "user"],
  ["codex", "project"],
  ["codex", "user"],
])("%s gets the guidance and the tools with the scope %s", async (host, scope) => {
  const p = await hostProject(host, { scope });
  const { requests, results } = await p.run([[{ name: "mcp__devflow__read", arguments: { targets: ["b.txt"] } }]]);
  expect(requests[0].raw).toContain("Writing a token costs");
  expect(results[0]).toContain("beta");
});
