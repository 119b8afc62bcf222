import { parse } from "jsonc-parser";
import { type Commands, type Ecosystem, type Folder, NO_COMMANDS, textOf } from "./ecosystem.js";

const SETTINGS = /^phpunit(\.dist)?\.xml(\.dist)?$/;
const INSTALL = "composer install --no-interaction --no-progress";

async function detect(folder: Folder): Promise<Commands> {
  const { files } = folder;
  const hasSettings = files.some((name) => SETTINGS.test(name));
  if (!files.includes("composer.json")) return hasSettings ? { setup: [], checks: ["phpunit"] } : NO_COMMANDS;
  const manifest = parse(await textOf(folder, "composer.json"));
  const runner = `vendor/bin/${manifest?.["require-dev"]?.["pestphp/pest"] ? "pest" : "phpunit"}`;
  const check = manifest?.scripts?.test ? "composer run-script test" : hasSettings && runner;
  return check ? { setup: [INSTALL], checks: [check] } : NO_COMMANDS;
}

export const php: Ecosystem = {
  name: "php",
  manifests: new RegExp(`^composer\\.json$|${SETTINGS.source}`),
  sources: /\.php$/,
  detect,
  dependenciesIn(name, text): unknown {
    if (name !== "composer.json") return name === "composer.lock" ? text : undefined;
    const manifest = parse(text);
    return [manifest?.require, manifest?.["require-dev"], manifest?.autoload, manifest?.["autoload-dev"]];
  },
  reinstall: () => ["composer validate --no-check-all --no-check-publish", INSTALL],
};
