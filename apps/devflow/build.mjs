import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { bundleHook } from "../../packages/hook-cli/bundle-hook.mjs";
import { bundle } from "../../scripts/bundle.mjs";
import { buildCodeMapParts } from "./build/code-map.mjs";
import { buildMarketplace } from "./build/marketplace.mjs";
import { buildSandboxParts } from "./build/sandbox.mjs";

await bundle({
  entryPoints: { devflow: "src/bin.ts", "analyze-worker": "src/commands/ledger/analyze-worker.ts" },
  outdir: "dist",
  external: ["@vscode/ripgrep", "node-sqlite3-wasm"],
});
await Promise.all([
  buildCodeMapParts(),
  // The hook runs on every edit and command, so it has a small bundle of its own.
  bundleHook("src/hook.ts"),
  // The one script of a report page, chart library included. Pages inline it, so that they work offline.
  bundle({
    entryPoints: { "report-charts": "src/report/draw-charts.ts" },
    outdir: "dist",
    format: "iife",
    platform: "browser",
    target: "es2020",
  }),
  buildSandboxParts(),
]);
buildMarketplace();
writeFileSync("dist/config.schema.json", execFileSync(process.execPath, ["dist/devflow.js", "schema"]));
