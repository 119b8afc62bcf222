import { openPullRequest, type PullRequestOptions, type PushedRun } from "@devflow/harness/pull-request";

import { printResult } from "../../cli/output.js";
import { confirm, plainText } from "../../ui/terminal.js";
import type { OutputFlags } from "./print.js";

function describe({ remote, branch, base, action, url, command }: PushedRun): string {
  const next = command
    ? `gh is not installed. Get it from https://cli.github.com, and open the pull request with:\n  ${command}`
    : `${action === "opened" ? "Opened a" : "Updated the"} pull request into ${base}: ${url}`;
  return plainText(`Pushed ${branch} to ${remote}.\n${next}`);
}

export async function pr(id: string | undefined, flags: OutputFlags & Omit<PullRequestOptions, "root">): Promise<void> {
  const result = await openPullRequest({ ...flags, root: process.cwd(), id, confirm });
  printResult(flags, result, () => describe(result));
}
