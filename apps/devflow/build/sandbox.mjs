import { cp } from "node:fs/promises";
import { SANDBOX_PARTS } from "@devflow/workspace";

export function buildSandboxParts() {
  return cp(SANDBOX_PARTS, "dist/sandbox-parts", { recursive: true });
}
