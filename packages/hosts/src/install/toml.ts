import { inputError, messageOf } from "@devflow/core/errors";
import type { Payload } from "@devflow/hook-cli";
import { parse } from "smol-toml";

export function parseToml(text: string, file: string): Payload {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw inputError("bad-settings", `${file} is not valid TOML: ${messageOf(error)}`, error);
  }
}
