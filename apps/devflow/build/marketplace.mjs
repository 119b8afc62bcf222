import { cpSync, mkdirSync, writeFileSync } from "node:fs";

/** The plugin for Claude Code, in a marketplace that `devflow init` points the host to, and CodeBuddy's beside it. */
export function buildMarketplace() {
  const plugins = [{ name: "devflow", source: "./devflow" }];
  cpSync("../../packages/hosts/plugin", "dist/marketplace/devflow", { recursive: true });
  cpSync("../../packages/hosts/plugin-codebuddy", "dist/marketplace/codebuddy", { recursive: true });
  mkdirSync("dist/marketplace/.claude-plugin", { recursive: true });
  writeFileSync(
    "dist/marketplace/.claude-plugin/marketplace.json",
    JSON.stringify({ name: "devflow-installed", owner: { name: "DevFlow" }, plugins }),
  );
}
