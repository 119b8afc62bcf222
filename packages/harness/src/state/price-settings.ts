import * as z from "zod";

const rate = z.number().nonnegative();

export const priceSettings = {
  prices: z
    .record(
      z.string(),
      z
        .strictObject({
          input: rate,
          output: rate,
          cacheRead: rate,
          cacheWrite5m: rate,
          cacheWrite1h: rate,
          window: z.int().positive().describe("The most tokens that one request may hold."),
          cacheLifetimeSeconds: z.number().nonnegative(),
        })
        .partial(),
    )
    .describe(
      'US dollars per million tokens, by "provider/name" or bare name. What is left out keeps its listed value.',
    ),
};
