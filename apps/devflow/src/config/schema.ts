import { projectSettings } from "@devflow/workspace/settings";
import * as z from "zod";
import { hostSettings } from "./hosts.js";
import { ledgerSettings } from "./ledger.js";
import { routerSettings } from "./router.js";
import { runSettings } from "./run.js";

/** `devflow.config.json`. Every key is optional, and defaults live with the code that uses them. */
export const configSchema = z
  .strictObject({
    $schema: z.string(),
    version: z.literal(1).describe("The format of this file. Absent means 1."),
    ...runSettings,
    ...projectSettings,
    ...routerSettings,
    ...hostSettings,
    ...ledgerSettings,
  })
  .partial()
  .superRefine(({ roles = {}, mcpServers = {} }, context) => {
    for (const [role, { mcpServers: names = [] }] of Object.entries(roles)) {
      for (const name of names.filter((each) => !Object.hasOwn(mcpServers, each)))
        context.addIssue({
          code: "custom",
          path: ["roles", role, "mcpServers"],
          message: `"mcpServers" does not define "${name}"`,
        });
    }
  });

export type Config = z.infer<typeof configSchema>;
