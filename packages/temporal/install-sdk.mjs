// The workspace leaves Temporal's SDK out. This installs it beside the workspace's tools, and links it into this package.
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execaSync } from "execa";

const here = import.meta.dirname;
const prefix = path.join(here, "../../.tools/temporal");
const { dependencies } = JSON.parse(readFileSync(path.join(here, "package.json"), "utf8"));

mkdirSync(prefix, { recursive: true });
writeFileSync(path.join(prefix, "package.json"), JSON.stringify({ private: true, dependencies }));
const flags = ["--ignore-scripts", "--engine-strict", "--no-audit", "--no-fund", "--loglevel=error"];
execaSync("npm", ["install", "--prefix", prefix, ...flags], { stdio: "inherit" });

const link = path.join(here, "node_modules/@temporalio");
rmSync(link, { recursive: true, force: true });
symlinkSync(path.join(prefix, "node_modules/@temporalio"), link, "junction");
