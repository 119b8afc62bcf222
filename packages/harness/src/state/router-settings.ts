import * as z from "zod";

const prefixes = z.array(z.string().regex(/\S/, 'expected the start of a command, such as "terraform plan"'));

export const routerSettings = {
  router: z
    .strictObject({
      enabled: z.boolean().describe("false leaves all command output native."),
      backend: z
        .enum(["auto", "built-in", "rtk-rewrite"])
        .describe(
          "auto (default) also tries `rtk pipe` where rtk is installed; rtk-rewrite runs commands through rtk.",
        ),
      tiers: z
        .strictObject({ compress: prefixes, limited: prefixes, native: prefixes })
        .partial()
        .describe("Command prefixes moved to a tier. The longest match wins."),
      maxTokens: z.int().min(500).describe("The most that one command's output may take; the rest can be recalled."),
    })
    .partial()
    .describe("How command output is folded."),
};
