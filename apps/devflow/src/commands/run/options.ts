import { existsSync } from "node:fs";
import path from "node:path";
import type { HarnessOptions } from "@devflow/harness";
import { checkoutRoot, type RunOptions } from "@devflow/harness/runs";
import { hosts } from "@devflow/hosts";
import { CONFIG_FILE, findProjectRoot } from "../../config/load.js";
import { loadSettings } from "../../config/settings.js";
import { confirm, say } from "../../ui/terminal.js";

/** What the flags, the trusted config and this terminal give a run or a chat. */
export async function harnessOptions<Flags extends RunOptions & { inPlace?: boolean }>(
  flags: Flags,
  cwd: string = process.cwd(),
): Promise<Flags & HarnessOptions> {
  const root = checkoutRoot(cwd, flags.inPlace);
  const nearest = path.join(findProjectRoot(cwd), CONFIG_FILE);
  if (path.dirname(nearest) !== root && existsSync(nearest))
    say(`${nearest} is not used: runs and chats read the one in ${root}.`);
  const { config, plugins } = await loadSettings(root, "ask");
  return { ...flags, root: cwd, config, plugins: [plugins, { hosts }], warn: say, confirm };
}
