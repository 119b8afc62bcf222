// A bare remote, and a stand-in `gh` that answers from files and keeps its calls.
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { onTestFinished, vi } from "vitest";
import { repoWith, sh } from "./scripted.js";

export const PR_URL = "https://github.example/acme/shop/pull/7";

const GH = `#!/bin/sh
here=$(dirname "$0")
printf '%s\\0' "$@" END >> "$here/calls"
answer="$here/$1-$2"
for word; do
  case $word in endCursor=*) answer="$answer-next";; esac
  [ "$before" = --body-file ] && cp "$word" "$here/body"
  before=$word
done
cat "$answer"
`;

function usePath(value) {
  vi.stubEnv("PATH", value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function withoutGh() {
  const bin = scratchDir();
  for (const name of ["git", "bash", "sh"]) symlinkSync(sh(bin, `type -P ${name}`), path.join(bin, name));
  usePath(bin);
}

export function hosted(files = { "a.txt": "1\n" }) {
  const [root, remote] = [repoWith(files), scratchDir()];
  sh(root, `git init -q --bare -b main ${remote}; git remote add origin ${remote}; git push -qu origin main`);
  const bin = scratchDir({ gh: GH, "pr-list": "[]", "pr-create": `${PR_URL}\n`, "pr-edit": "" });
  chmodSync(path.join(bin, "gh"), 0o755);
  usePath(`${bin}${path.delimiter}${process.env.PATH}`);
  const read = (name) => (existsSync(path.join(bin, name)) ? readFileSync(path.join(bin, name), "utf8") : "");
  const answer = (call, value) => writeFiles(bin, { [call]: JSON.stringify(value) });
  return {
    root,
    remote,
    answer,
    body: () => read("body"),
    lastCall: () => read("calls").split("\0END\0").at(-2).split("\0"),
    listAs: (state, rest = {}) =>
      answer("pr-list", [{ url: PR_URL, state, body: read("body"), baseRefName: "main", ...rest }]),
    branches: () => git(remote, "branch", "--format=%(refname:short)").split("\n"),
    /** Someone else runs `change` on the branch, and pushes. */
    other: (branch, change) => sh(scratchDir(), `git clone -q -b ${branch} ${remote} .; ${change}; git push -qf`),
  };
}
