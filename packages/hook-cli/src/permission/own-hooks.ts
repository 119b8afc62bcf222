// A hook of the user's that vets one of the host's tools may be all that protects a file.
import type { SettingsLayer } from "@devflow/batch-edit/host-rules";
import { fieldsOf, listOf, stringOf } from "../payload.js";

/** The host's tools that each of DevFlow's does the work of. An edit can quote or copy what it finds. */
const STANDS_IN_FOR: Record<string, string[]> = {
  replace_batch: ["Edit", "Write", "Read"],
  read: ["Read"],
  search: ["Read", "Grep", "Glob"],
};

/** The host's tool on which the user has a `PreToolUse` hook that does not see this tool of DevFlow's. */
export function vettedTool(layers: SettingsLayer[], tool: string): string | undefined {
  const blind = layers
    .flatMap(({ settings }) => listOf(fieldsOf(settings.hooks).PreToolUse))
    .map(({ matcher }) => stringOf(matcher) ?? "*")
    .filter((pattern) => pattern !== "*")
    .map((pattern) => new RegExp(pattern.replaceAll(/\s*,\s*/g, "|")))
    .filter((tools) => !tools.test(`mcp__devflow__${tool}`));
  // DevFlow's own hook on Edit sees `replace_batch`, and none of its hooks is on Read.
  return STANDS_IN_FOR[tool]?.find((name) => blind.some((tools) => tools.test(name)));
}
