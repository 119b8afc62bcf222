import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf, tomlEntries } from "./ecosystem.js";

function detect({ files }: Folder): Commands {
  if (!files.includes("Cargo.toml")) return NO_COMMANDS;
  return {
    setup: ["cargo fetch --offline 2>/dev/null || cargo fetch"],
    checks: ["cargo test --workspace --no-fail-fast"],
  };
}

export const rust: Ecosystem = {
  name: "rust",
  manifests: /^Cargo\.toml$/,
  sources: /\.rs$/,
  detect,
  checksMembers: async (folder) => tomlEntries(await textOf(folder, "Cargo.toml"), /^members$/).length > 0,
  dependenciesIn(name, text): unknown {
    if (name === "Cargo.toml") return tomlEntries(text, /dependencies$|^(version|members|patch)$/);
    return name === "Cargo.lock" ? text : undefined;
  },
  reinstall: ({ files }) => (files.includes("Cargo.lock") ? ["cargo fetch --locked --offline"] : undefined),
};
