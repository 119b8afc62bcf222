import { inputError } from "@devflow/core/errors";
import type { HarnessOptions } from "@devflow/harness";
import { hosts } from "@devflow/hosts";
import { CONFIG_FILE, loadConfig } from "../../config/load.js";
import { loadSettings } from "../../config/settings.js";
import { isTrusted, sensitiveSettings, trust } from "../../config/trust.js";

/** Reads each repository's own config. Many tasks work at once, so nobody is asked to trust one. */
export function repositorySettings(
  trustAll = false,
): (root: string) => Promise<Pick<HarnessOptions, "config" | "plugins">> {
  return async (root) => {
    const found = await loadConfig(root);
    if (!isTrusted(root, found)) {
      if (!trustAll)
        throw inputError(
          "untrusted-config",
          `${CONFIG_FILE} sets ${Object.keys(sensitiveSettings(found)).join(", ")}, which you have not trusted. ` +
            `Read it, then run "devflow trust" in ${root}, or pass --trust.`,
        );
      await trust(root, found);
    }
    const { config, plugins } = await loadSettings(root, "ask");
    return { config, plugins: [plugins, { hosts }] };
  };
}
