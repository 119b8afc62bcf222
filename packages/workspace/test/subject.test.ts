import { git, scratchDir } from "@devflow/testkit/scratch";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { subjectFor } from "../src/index.js";

/** Each entry is `subject` or `subject|file`. */
function repoWithLog(log) {
  const dir = scratchDir();
  git(dir, "init", "-q", "-b", "main");
  const commits = log.map((entry, at) => {
    const [subject, file = "notes.txt"] = entry.split("|");
    return `commit refs/heads/main\ncommitter T <t@example.invalid> 1 +0000\ndata <<E\n${subject}\nE\nM 644 inline ${file}\ndata <<E\n${at}\nE\n`;
  });
  execaSync("git", ["fast-import", "--quiet"], { cwd: dir, input: commits.join("") });
  return dir;
}

const TYPED = ["Initial commit", "feat: add carts", "fix: round totals"];
const SCOPED = ["feat(cart): add carts|src/cart.js", "fix(pay): round totals|src/total.js"];

test.each([
  [TYPED, "Add subtraction.", "src/a.js", "feat: add subtraction"],
  [TYPED, "Fix crash on empty input", "src/a.js", "fix: crash on empty input"],
  [TYPED, "GitHub links are broken", "src/a.js", "fix: GitHub links are broken"],
  [TYPED, "Add a guide", "README.md", "docs: add a guide"],
  [TYPED, "Cover the criteria", "test/a.test.js", "test: cover the criteria"],
  [TYPED, "添加减法", "src/a.js", "feat: 添加减法"],
  [TYPED, "perf(db)!: Cache rows", "src/a.js", "perf(db)!: Cache rows"],
  [SCOPED, "Rename sum", "src/total.js", "refactor(pay): rename sum"],
  [SCOPED, "Add coupons", "cart/coupon.js", "feat(cart): add coupons"],
  [SCOPED, "Add search", "src/search.js", "feat: add search"],
  [["net: close sockets|net/a.go", "os: add Pipe|os/b.go"], "Reject bad hosts", "dns/c.go", "dns: reject bad hosts"],
  [["[core] Add a.|core/a.c", "[ui] Mend b.|ui/b.c"], "mend c", "ui/c.c", "[ui] Mend c."],
  [["SHOP-1: Add carts", "SHOP-2: Round totals"], "add search", "a.js", "Add search"],
  [["Add carts", "Round totals"], "parseArgs drops flags", "a.js", "parseArgs drops flags"],
  [["add carts", "round totals"], "Add search", "a.js", "add search"],
  [TYPED, `Add ${"wordy ".repeat(11)}end`, "a.js", `feat: add ${"wordy ".repeat(10).trim()}...`],
])("after %j, %j", async (log, title, file, subject) => {
  expect(await subjectFor(repoWithLog(log), "HEAD", title, [file])).toBe(subject);
});
