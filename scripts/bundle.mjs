import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

// Bundled CommonJS packages expect these two. write-file-atomic only hashes the name.
const commonJsShim =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url),__filename=import.meta.filename;';

/** Bundles a program for fast start-up. ESM is split, so that `import()` keeps rarely used code off the common path. */
export async function bundle({ format = "esm", ...options }) {
  const { metafile } = await build({
    metafile: true,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20.19",
    // jsonc-parser's `main` is a UMD file whose requires a bundler cannot follow.
    mainFields: ["module", "main"],
    logLevel: "warning",
    format,
    ...(format === "esm" && { splitting: true, chunkNames: "chunk-[name]-[hash]", banner: { js: commonJsShim } }),
    ...options,
    // A native library cannot be bundled.
    external: ["@napi-rs/xattr", "fs-native-extensions", ...(options.external ?? [])],
  });
  writeLicences(metafile);
}

/** A bundle carries other people's code, so their licences travel beside it. */
function writeLicences({ inputs, outputs }) {
  const folders = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(path.join(folder, file), "utf8") : ""}`;
  });
  const entry = Object.keys(outputs).find(
    (file) => outputs[file].entryPoint && !path.basename(file).startsWith("chunk-"),
  );
  // With "licence" in any file's name, pnpm would leave our own out of the tarball.
  writeFileSync(`${entry}.NOTICES.txt`, notices.join("\n\n---\n\n"));
}
