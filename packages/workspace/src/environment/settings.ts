import * as z from "zod";

const commands = z.array(z.string().trim().min(1));
const paths = z.array(z.string().min(1));

export const projectSettings = {
  setup: commands.describe("Commands that make a fresh clone runnable. They replace the detected ones."),
  checks: commands.describe("Commands that prove a change, in order. They replace the detected ones."),
  testPaths: paths.describe("Globs for test files, beside the usual names."),
  commandTimeout: z.number().positive().max(86_400).describe("Seconds that one command may take. Default: 600."),
  hunkSeconds: z.number().min(0).describe("Seconds for finding hunks that no test notices. Default: 10."),
  sandbox: z
    .strictObject({
      allowedDomains: z
        .array(z.string().regex(/^(\*\.)?[^\s/*]+$/, 'expected a host such as "example.com" or "*.example.com:443"'))
        .describe("Hosts that sandboxed commands may reach. Default: none."),
      allowWrite: paths.describe("More folders that sandboxed commands may write to."),
      allowRead: paths.describe("More paths that sandboxed commands may read, outside the project or hidden in it."),
      denyRead: paths.describe("More paths to hide from sandboxed commands."),
      allowUnixSockets: z.boolean().describe("Lets commands use Unix sockets, Docker's included. Default: false."),
      passEnv: paths.describe("Variables that reach commands although they look like credentials. Never model keys."),
    })
    .partial()
    .describe("What the operating-system sandbox permits."),
};

export type WorkspaceConfig = Partial<z.infer<z.ZodObject<typeof projectSettings>>>;
