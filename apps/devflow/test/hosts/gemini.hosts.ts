import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { DENIAL_TEXT, NUDGE_TEXT } from "@devflow/hook-cli/gate";
import { devflow } from "@devflow/testkit/cli";
import { canIsolate, runIsolated } from "@devflow/testkit/isolated";
import { installPeer } from "@devflow/testkit/peers";
import { scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";

const replace = (word) => ({
  name: "replace",
  args: { file_path: "a.txt", instruction: "Shout", old_string: word, new_string: word.toUpperCase() },
});

/** Runs the real CLI against a model that makes these calls, one round after another. */
async function runGemini(ownFields, rounds, installs = true) {
  const cwd = scratchRepo({
    "a.txt": "one two three four\n",
    "devflow.config.json": '{"hosts": {"nudgeAt": 2, "denyAt": 3}}',
  });
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false },
  };
  const home = scratchDir({ ".gemini/settings.json": JSON.stringify(settings) });
  await devflow(["init", "--host", "gemini"], { cwd, env: { HOME: home } });
  const installed = JSON.parse(readFileSync(path.join(cwd, ".gemini/settings.json"), "utf8"));
  Object.assign(installed.mcpServers.devflow, ownFields);
  writeFiles(cwd, { ".gemini/settings.json": JSON.stringify(installed) });
  if (!installs) rmSync(path.join(cwd, ".gemini"), { recursive: true });
  const script = rounds(cwd);
  const requests: string[] = [];
  const model = createServer(async (request, response) => {
    requests.push(await text(request));
    const parts = script.shift()?.map((functionCall) => ({ functionCall })) ?? [{ text: "done" }];
    const reply = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1 },
    };
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(reply)}\n\n`);
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  const { port } = model.address();
  const { exitCode, stderr } = await runIsolated(
    "gemini",
    ["-p", "do it", "-m", "gemini-2.5-pro", "--approval-mode", "auto_edit"],
    {
      cwd,
      home,
      env: {
        GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${port}`,
        GEMINI_API_KEY: "dummy",
        GEMINI_CLI_TRUST_WORKSPACE: "true",
      },
      path: [path.join(await installPeer("@google/gemini-cli@0.72.0"), ".bin")],
      ports: [port],
    },
  );
  model.close();
  expect(exitCode, stderr).toBe(0);
  return { requests, file: readFileSync(path.join(cwd, "a.txt"), "utf8") };
}

const singleEdits = [[replace("one")], [replace("two")], [replace("three"), replace("four")]];

test.skipIf(!canIsolate())("Gemini CLI is nudged, denied a whole round, and then batches", async () => {
  const { requests, file } = await runGemini({ trust: true }, (cwd) => {
    const replacements = [{ file_path: path.join(cwd, "a.txt"), old_str: "three four", new_str: "batched" }];
    return [...singleEdits, [{ name: "mcp_devflow_replace_batch", args: { replacements } }]];
  });
  const first = (words) => requests.findIndex((request) => request.includes(words));
  expect([first("edits you can foresee"), first(NUDGE_TEXT), first(DENIAL_TEXT)]).toEqual([0, 2, 3]);
  expect(file).toBe("ONE TWO batched\n");
});

test.skipIf(!canIsolate())("Gemini CLI's first request is no longer than without the install", async () => {
  const size = async (installs) => countTokens((await runGemini({ trust: true }, () => [], installs)).requests[0]);
  const [installed, plain] = [await size(true), await size(false)];
  console.log(`First request of Gemini CLI: ${installed} tokens, and ${plain} plain.`);
  expect(installed).toBeLessThan(plain);
});

test.skipIf(!canIsolate())("Gemini CLI edits freely when the server is broken", async () => {
  expect((await runGemini({ trust: true, args: ["-e", "process.exit(1)"] }, () => [...singleEdits])).file).toBe(
    "ONE TWO THREE FOUR\n",
  );
});
