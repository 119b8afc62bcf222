import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { bundle } from "../../scripts/bundle.mjs";
import { buildCodeMapParts } from "./build/code-map.mjs";
import { buildHostParts } from "./build/hosts.mjs";
import { buildQuickParts } from "./build/quick.mjs";
import { buildReportParts } from "./build/report.mjs";
import { buildSandboxParts } from "./build/sandbox.mjs";

await bundle({
  entryPoints: { devflow: "src/bin.ts" },
  outdir: "dist",
  external: ["@vscode/ripgrep"],
});
await Promise.all([buildCodeMapParts(), buildHostParts(), buildQuickParts(), buildReportParts(), buildSandboxParts()]);
writeFileSync("dist/config.schema.json", execFileSync(process.execPath, ["dist/devflow.js", "schema"]));
