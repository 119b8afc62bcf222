import { type Commands, type Ecosystem, type Folder, NO_COMMANDS } from "./ecosystem.js";

function detect({ files }: Folder): Commands {
  if (!files.includes("Cargo.toml")) return NO_COMMANDS;
  return {
    setup: ["cargo fetch --offline 2>/dev/null || cargo fetch"],
    checks: ["cargo test --workspace --no-fail-fast"],
  };
}

export const rust: Ecosystem = { name: "rust", manifests: /^Cargo\.toml$/, detect };
