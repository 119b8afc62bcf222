import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { devflowHome } from "@devflow/core/home";

export function receiptFile(root: string): string {
  return devflowHome("installs", `${createHash("sha256").update(root).digest("hex").slice(0, 24)}.json`);
}

/** When `init` last ran for this project, or else for all of the user's. Undefined if nothing is installed. */
export function installedAt(project: string): number | undefined {
  const homes = [homedir()].filter(existsSync).flatMap((home) => [home, realpathSync(home)]);
  const receipt = [project, ...homes].map(receiptFile).find(existsSync);
  return receipt === undefined ? undefined : statSync(receipt).mtimeMs;
}
