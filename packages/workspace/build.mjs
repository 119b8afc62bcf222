// The process that holds the sandbox runtime, and the runtime's own files.
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "../../scripts/bundle.mjs";

const runtime = new URL("../", import.meta.resolve("@anthropic-ai/sandbox-runtime"));
const parts = "dist/sandbox/sandbox-parts";

await bundle({ entryPoints: ["src/sandbox/host.ts"], outfile: `${parts}/host.mjs`, splitting: false });
for (const [from, to] of [
  ["vendor/seccomp/x64/apply-seccomp", "apply-seccomp-x64"],
  ["vendor/seccomp/arm64/apply-seccomp", "apply-seccomp-arm64"],
  ["vendor/java-proxy-agent/srt-proxy-agent.jar", "srt-proxy-agent.jar"],
  ["LICENSE", "sandbox-runtime.NOTICES.txt"],
]) {
  cpSync(fileURLToPath(new URL(from, runtime)), `${parts}/${to}`);
}

cpSync("src/runners/reporters", "dist/runners/reporters", { recursive: true });
