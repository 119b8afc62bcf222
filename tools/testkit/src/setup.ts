// Runs before every test file: tests see neither the developer's model keys nor their home folder's settings.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

for (const name of Object.keys(process.env)) {
  if (
    /^(ANTHROPIC|OPENAI|OPENROUTER|CLAUDE|CODEX|CODEBUDDY|GEMINI|GOOGLE|DEEPSEEK|AZURE|AWS|DEVFLOW|XDG|GIT)|_API_KEY$/.test(
      name,
    )
  ) {
    delete process.env[name];
  }
}

const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), "devflow-test-")));
const home = mkdtempSync(path.join(scratch, "home-"));
Object.assign(process.env, {
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(homedir(), ".rustup"),
  HOME: home,
  USERPROFILE: home,
  TEST_SCRATCH: scratch,
});
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

fc.configureGlobal({ seed: 20_270_102 });
