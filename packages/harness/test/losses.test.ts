import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { LossGuard } from "../src/chat/losses.js";

// No command is run here.
function warningFor(command, isConfined = false) {
  const dir = scratchDir({ "src/a.js": "", "data/big.bin": "", ".git/HEAD": "" });
  const unprotected = () => ["data/big.bin", "inner/.git"].map((name) => path.join(dir, name));
  const guard = new LossGuard(dir, { step: undefined, unprotected });
  return guard.lossesOf(command, isConfined).warning;
}

test.for([
  ["git reset --hard HEAD~2", "commits"],
  ["git -C . push origin main --force-with-lease", "remote"],
  ["git push origin +main", "remote"],
  ["git push origin :old", "remote"],
  ["npm test && git stash drop", "stashed"],
  ["git clean -fdx", "back: .devflow, data/big.bin.\n"],
  ["git clean --force -fd", "back: inner/.git.\n"],
  ["rm -rf data", "data/big.bin"],
  ["cd data && rm *.bin", "data/big.bin"],
  ["sudo rm -rf ./*", "data/big.bin"],
  ["echo $(bash -c 'rm -r .git')", ".git"],
  ["if true; then : > data/big.bin; fi", "data/big.bin"],
  ["cp src/a.js data/big.bin", "data/big.bin"],
  ["find data -name '*.bin' -delete", "data/big.bin"],
  ["rm /bin/sh", "bin/sh"],
  ['for f in $(ls); do rm "$f"; done', "only when it runs"],
  ["docker compose down -v", "volumes"],
])("%s is asked about", ([command, loss]) => {
  expect(warningFor(command)).toContain(loss);
});

test.for([
  "rm -rf src missing",
  "rm data/*.txt",
  "cp src/a.js data",
  "git push -u origin fix-f",
  "git reset HEAD src/a.js; git checkout -- .; git stash; git branch -d merged; git clean -nx",
  "echo 'rm -rf data' > /dev/null; grep -r 'git reset --hard' . > /tmp/out; echo x >> data/big.bin",
  "find . -name '*.pyc' -delete",
])("%s is not", (command) => {
  expect(warningFor(command)).toBe("");
});

test("in the sandbox, what it protects anyway needs no question", () => {
  expect(warningFor("git reset --hard; rm -rf .git /bin/sh", true)).toBe("");
  expect(warningFor("rm -rf data", true)).toContain("data/big.bin");
});
