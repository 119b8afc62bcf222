import { cp } from "node:fs/promises";
import { REPORTERS, SANDBOX_PARTS } from "@devflow/workspace";

export async function buildSandboxParts() {
  await cp(SANDBOX_PARTS, "dist/sandbox-parts", { recursive: true });
  await cp(REPORTERS, "dist/reporters", { recursive: true });
}
