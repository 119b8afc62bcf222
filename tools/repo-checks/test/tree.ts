import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PACKAGES = readdirSync(path.join(ROOT, "packages"));
/** The address that every manifest and package README must name. */
export const REPOSITORY = JSON.parse(readFileSync(path.join(ROOT, "package.json"), "utf8")).homepage;

export const read = (...parts) => readFileSync(path.join(ROOT, ...parts), "utf8");

export const filesIn = (dir, suffix) =>
  readdirSync(path.join(ROOT, dir), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(suffix))
    .map((file) => path.join(dir, file));
