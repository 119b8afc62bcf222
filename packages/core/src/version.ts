import { inputError } from "./errors.js";

/** Refuses stored data in a format after `known`, which this release would misread. */
export function checkVersion(source: string, found: unknown, known: number): void {
  if (Number(found) > known) {
    throw inputError(
      "newer-format",
      `${source} has format ${found}, from a newer DevFlow. Upgrade DevFlow to open it.`,
    );
  }
}
