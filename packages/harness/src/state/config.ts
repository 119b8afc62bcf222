import { projectSettings } from "@devflow/workspace/settings";
import * as z from "zod";
import { GATES, ROLES } from "./names.js";
import { priceSettings } from "./price-settings.js";
import { routerSettings } from "./router-settings.js";

const effort = z.enum(["low", "medium", "high"]);

const role = z
  .strictObject({
    model: z.string(),
    effort,
    retryModel: z.string().describe("Used after this role has failed or had defects sent back."),
    mcpServers: z.array(z.string()).describe("Names from the top-level mcpServers."),
  })
  .partial();

const mcpServer = z.strictObject({
  command: z.string(),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
});

/** The keys of `devflow.config.json` that a run or a chat uses. */
export const harnessSettings = {
  model: z.string().describe("PROVIDER/NAME"),
  ladder: z.array(z.string()).min(1).describe("Models to try in turn, cheapest first: MODEL or MODEL:EFFORT."),
  baseUrl: z.url(),
  executor: z.string(),
  effort,
  roles: z.object(Object.fromEntries(ROLES.map((name) => [name, role.optional()]))).catchall(role.optional()),
  mcpServers: z.record(z.string(), mcpServer),
  gates: z.array(z.enum(GATES)).describe('Where a run waits for you. The default is ["scope"].'),
  sensitivePaths: z.array(z.string().min(1)).describe("Globs or folders whose changes always get a review."),
  workflow: z.string().describe("The name of a plugin's workflow to use in place of the built-in one."),
  maxTokens: z.int().positive(),
  maxCost: z.number().positive().describe("US dollars."),
  tier: z.enum(["flex", "standard"]).describe("flex is slower and costs half, where a provider offers it."),
  maxWait: z.number().positive().max(20_000).describe("Minutes that a provider's limit may be waited out. Default: 2."),
  stallSeconds: z.number().positive().max(86_400).describe("How long a reply may go without progress. Default: 480."),
  rolloverTokens: z
    .int()
    .positive()
    .describe("Growth after which a conversation starts afresh. The default comes from the model's prices."),
  ...projectSettings,
  ...routerSettings,
  ...priceSettings,
};

export type Config = Partial<z.infer<z.ZodObject<typeof harnessSettings>>>;
