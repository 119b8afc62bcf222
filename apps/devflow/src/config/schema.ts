import { harnessSettings } from "@devflow/harness/config";
import { ROLES } from "@devflow/harness/names";
import { EXECUTOR_NAMES } from "@devflow/hosts/names";
import * as z from "zod";

/** `devflow.config.json`. Every key is optional, and defaults live with the code that uses them. */
export const configSchema = z
  .strictObject({
    $schema: z.string(),
    version: z.literal(1).describe("The format of this file. Absent means 1."),
    ...harnessSettings,
    hosts: z
      .strictObject({
        gate: z
          .enum(["adaptive", "strict", "off"])
          .describe("adaptive (default) denies only a long run of single edits; strict denies the first."),
        nudgeAt: z.int().min(1).describe("The edit-only round in a row after which the model is reminded to batch."),
        denyAt: z.int().min(1).describe("The edit-only round in a row that is denied."),
        keepWarm: z.boolean().describe("Whether Claude Code's mod keeps the prompt cache warm through a pause."),
      })
      .partial()
      .describe("The edit gate inside hosts."),
    executor: z.enum(["api", ...EXECUTOR_NAMES]),
    plugins: z.array(z.string()).describe("Module names or relative paths."),
  })
  .partial()
  .superRefine(({ roles = {}, mcpServers = {}, plugins }, context) => {
    // Plugins may add roles, which are known only once they have loaded.
    const keys = plugins ? [] : Object.keys(roles).filter((name) => !ROLES.some((role) => role === name));
    if (keys.length > 0) context.addIssue({ code: "unrecognized_keys", path: ["roles"], keys, input: roles });
    for (const [role, { mcpServers: names = [] } = {}] of Object.entries(roles)) {
      for (const name of names.filter((each) => !Object.hasOwn(mcpServers, each)))
        context.addIssue({
          code: "custom",
          path: ["roles", role, "mcpServers"],
          message: `"mcpServers" does not define "${name}"`,
        });
    }
  });

export type Config = z.infer<typeof configSchema>;
