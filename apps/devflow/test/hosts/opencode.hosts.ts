import { readFileSync } from "node:fs";
import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { startModelServer } from "@devflow/testkit/model-server";
import { installPeer } from "@devflow/testkit/peers";
import { scratchDir, scratchRepo } from "@devflow/testkit/scratch";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";

const BATCH = "devflow_replace_batch";

async function runOpencode(own, args, installs = true) {
  let file = "";
  const server = await startModelServer(({ tools, turn }) =>
    tools.length > 0 && turn === 0
      ? { calls: [{ name: BATCH, arguments: { replacements: [{ file_path: file, old_str: "one", new_str: "ONE" }] } }] }
      : { text: "done" },
  );
  const options = { baseURL: `${server.url}/v1`, apiKey: "dummy" };
  const provider = { mock: { npm: "@ai-sdk/openai-compatible", options, models: { m: {} } } };
  const cwd = scratchRepo({ "a.txt": "one\n", "opencode.json": JSON.stringify({ model: "mock/m", provider, ...own }) });
  file = path.join(cwd, "a.txt");
  const home = scratchDir();
  if (installs) await devflow(["init", "--host", "opencode"], { cwd, env: { HOME: home } });
  const switches = ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS"].map((name) => [`OPENCODE_DISABLE_${name}`, "1"]);
  const { stderr } = await runIsolated("opencode", ["run", ...args, "do it"], {
    cwd,
    home,
    env: { PWD: cwd, npm_config_offline: "true", ...Object.fromEntries(switches) },
    path: [path.join(await installPeer("opencode-ai@1.19.5"), ".bin")],
    ports: [server.port],
    timeoutMs: 90_000,
  });
  await server.close();
  const first = server.requests.find(({ tools }) => tools.length > 0);
  return { first, file, stderr };
}

test.skipIf(!canIsolate()).each([
  ["by default", {}, [], true],
  ["as the plan agent", {}, ["--agent", "plan"], false],
  ["under a rule on edits", { permission: { edit: { "a.txt": "deny" } } }, [], false],
])("opencode gets the guidance, and a batch only where it may edit freely: %s", async (_, own, args, edits) => {
  const { first, file, stderr } = await runOpencode(own, args);
  expect(first?.raw, stderr).toContain("Writing a token costs");
  expect(first.tools.filter((name) => name.startsWith("devflow"))).toEqual(edits ? [BATCH] : []);
  expect(readFileSync(file, "utf8")).toBe(edits ? "ONE\n" : "one\n");
});

test.skipIf(!canIsolate())("opencode's first request is no longer than without the install", async () => {
  const size = async (installs) => countTokens((await runOpencode({}, [], installs)).first.raw);
  const [installed, plain] = [await size(true), await size(false)];
  console.log(`First request of opencode: ${installed} tokens, and ${plain} plain.`);
  expect(installed).toBeLessThan(plain);
});
