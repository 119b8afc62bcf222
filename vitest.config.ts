import { defineConfig } from "vitest/config";

// The mode is the files' suffix: `test`, `hosts` (real agent CLIs), `runners` (real test runners),
// `temporal` (a real server) or `packages` (installed tarballs).
export default defineConfig(({ mode }) => ({
  test: {
    include: [`{packages,apps,tools,examples}/*/test/**/*.${mode}.ts`],
    setupFiles: ["tools/testkit/src/setup.ts"],
    // Tests start real processes, and some install packages. These limits only catch a hang.
    testTimeout: mode === "test" ? 120_000 : 600_000,
    hookTimeout: mode === "test" ? 120_000 : 900_000,
    maxWorkers: "100%",
  },
}));
