// Replaces the names' module by its values, so that a program can show them without loading any host.
import { writeFileSync } from "node:fs";
import * as names from "./dist/names.js";

const lines = Object.entries(names).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
writeFileSync("dist/names.js", lines.join(""));
