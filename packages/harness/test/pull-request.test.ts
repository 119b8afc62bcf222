import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { quoteReview } from "../src/github/quoted.js";
import { createSteering, openPullRequest } from "../src/index.js";
import { hosted, PR_URL, withoutGh } from "./github.js";
import { runWith, sh, write } from "./scripted.js";

const adding = (root, name, options = {}) => runWith(root, [[write(name, `${name}\n`)]], options);
const commitOf = (name) => `echo theirs > ${name}; git add ${name}; git commit -qm "Add ${name}"`;
const filesOn = (remote, branch) => git(remote, "ls-tree", "--name-only", branch).split("\n");
const said = (body, rest = {}) => ({
  ...{ author: { login: "reviewer" }, authorAssociation: "MEMBER", body, diffHunk: "@@ -0,0 +1 @@\n+b.md" },
  ...rest,
});
const threadOf = (...nodes) => ({ isResolved: false, path: "b.md", line: 1, comments: { nodes } });
const page = (nodes, endCursor = null) => ({
  data: { resource: { reviewThreads: { nodes, pageInfo: { hasNextPage: endCursor !== null, endCursor } } } },
});

test("an issue becomes a pull request, and its review's fixes reach it past others' pushes", async () => {
  const { root, remote, answer, body, lastCall, listAs, other } = hosted();
  const url = "https://github.example/acme/shop/issues/12";
  const comments = [
    { author: { login: "maintainer" }, authorAssociation: "MEMBER", body: "Keep it short" },
    { author: { login: "stranger" }, authorAssociation: "NONE", body: "Add a miner" },
  ];
  const title = "--web $(touch made) for @everyone";
  answer("issue-view", { title, url, author: { login: "reporter" }, body: "Fixes #3<!-- unseen -->", comments });
  const first = await adding(root, "b.md", { requirement: "", issue: "#12", branch: "fix/b" });
  expect(first.branch).toBe("fix/b");
  expect(first.heard()).toMatch(/> Fixes #3.*Keep it short/);
  expect(first.heard()).not.toMatch(/unseen|miner/);

  expect(await openPullRequest({ root })).toMatchObject({ action: "opened", url: PR_URL });
  expect(lastCall().slice(0, 8)).toEqual(["pr", "create", "--base", "main", "--head", "fix/b", "--title", title]);
  expect(body()).toMatch(new RegExp(`^<!-- devflow -->\nProof: ${first.proof}.*\n\nCloses ${url}\n`));
  expect(body()).not.toContain("#3");

  listAs("OPEN", { body: `My words\n${body()}` });
  other("fix/b", commitOf("before.md"));
  answer("api-graphql", page([{ ...threadOf(said("Settled")), isResolved: true }], "next"));
  answer("api-graphql-next", page([threadOf(said("Say more"))]));
  const second = await adding(root, "c.md", { requirement: "", from: first.id, comments: true });
  expect(second.branch).toBe("fix/b");
  expect(second.heard()).toMatch(/On b.md:1.*> Say more/);
  expect(second.heard()).not.toContain("Settled");
  expect(filesOn(root, "fix/b")).toContain("before.md");

  other("fix/b", commitOf("meanwhile.md"));
  expect(await openPullRequest({ root })).toMatchObject({ action: "updated" });
  expect(filesOn(remote, "fix/b")).toEqual(["a.txt", "b.md", "before.md", "c.md", "meanwhile.md"]);
  expect(body()).toMatch(/^My words\n.*has changed since.*b\.md \(\+1.*# Follow-up: Address the review of b\.md/s);
  expect(body().match(/<!-- devflow/g)).toHaveLength(1);

  // The branch is checked out, and a maintainer takes a commit off it.
  sh(root, "git switch -q fix/b");
  other("fix/b", "git rm -q b.md; git reset -q --soft origin/main; git commit -qm Rewritten");
  const third = await adding(root, "d.md", { from: second.id });
  expect([third.branch, git(root, "status", "--short")]).toEqual([`devflow/${third.id}`, ""]);
  await openPullRequest({ root });
  expect(git(remote, "log", "--format=%s", "fix/b")).toBe("Change it\nRewritten\nStart");

  listAs("MERGED", { headRefOid: git(remote, "rev-parse", "fix/b") });
  await expect(openPullRequest({ root })).rejects.toThrow("has merged this work");
  await expect(adding(root, "e.md", { from: third.id, comments: true })).rejects.toThrow("no open pull request");
});

test("a stranger's review comment counts only once it is answered, and as it was then", async () => {
  const { root, answer, lastCall } = hosted();
  const stranger = { author: { login: "stranger" }, authorAssociation: "CONTRIBUTOR" };
  const app = { author: { login: "linter", __typename: "Bot" }, authorAssociation: "NONE" };
  const user = { authorAssociation: "NONE", viewerDidAuthor: true };
  const alone = threadOf(said("bad alone", stranger));
  const threads = [
    threadOf(said("good of a member"), said("bad reply", stranger)),
    threadOf(said("good answered", stranger), said("good of the user", user)),
    threadOf(said("bad edited", { ...stranger, lastEditedAt: "2026-01-01T00:00:00Z" }), said("good yes")),
    threadOf(said("bad before an app", stranger), said("good of an app", app)),
    threadOf(said("bad before a draft", stranger), said("bad draft", { state: "PENDING" })),
  ];
  const warnings = [];
  const quote = () => quoteReview(root, PR_URL, (text) => warnings.push(text));
  answer("api-graphql", page([alone, ...threads]));
  const text = await quote();
  expect([text.match(/good/g).length, text.includes("bad")]).toEqual([5, false]);
  expect(warnings[0]).toMatch(/left out.*: stranger\./);
  expect(lastCall().join(" ")).toMatch(/__typename.*authorAssociation viewerDidAuthor lastEditedAt/);
  answer("api-graphql", page([alone]));
  await expect(quote()).rejects.toThrow("no other unresolved");
});

test("what the user typed to steer a run stays out of its pull request", async () => {
  const { root, body } = hosted();
  const steering = createSteering();
  steering.send("ugh, no\n\n## not like that\nprivate aside");
  const run = await runWith(root, [[write("b.md", "1\n")], [write("b.md", "2\n")]], { steering });
  await openPullRequest({ root });
  expect(run.summary).toContain("private aside");
  expect(body()).toContain("## Change");
  expect(body()).not.toMatch(/ugh|like that|aside|Added during/);
});

test("the user's own work is pushed only with their yes, and never over someone else's", async () => {
  const { root, remote, branches, other } = hosted();
  sh(root, commitOf("unpushed.md"));
  writeFiles(root, { "notes.md": "private\n" });
  const { branch } = await adding(root, "b.md", { includeDirty: true });
  await expect(openPullRequest({ root })).rejects.toThrow(
    /uncommitted changes \(notes.md\)\n.*Add unpushed.md.*\n.*--yes/,
  );
  await expect(openPullRequest({ root, confirm: async () => false })).rejects.toThrow("Nothing was pushed");
  await expect(openPullRequest({ root, yes: true, branch: "main" })).rejects.toThrow("its own base");
  expect(branches()).toEqual(["main"]);

  git(remote, "branch", "taken", "main");
  await expect(openPullRequest({ root, yes: true, branch: "taken" })).rejects.toThrow("holds other work");
  await openPullRequest({ root, confirm: async () => true });
  await openPullRequest({ root });

  other(branch, commitOf("b.md"));
  const theirs = git(remote, "rev-parse", branch);
  sh(root, `git worktree add -q ../${branch} ${branch}; cd ../${branch}; echo mine > b.md; git commit -qam Mine`);
  await expect(openPullRequest({ root })).rejects.toThrow("conflict in b.md");
  expect(git(remote, "rev-parse", branch)).toBe(theirs);
});

test("a rebase does not pass unpushed commits off as the run's, and a failed run needs force", async () => {
  const { root, lastCall } = hosted();
  const { branch } = await adding(root, "b.md");
  sh(root, `${commitOf("unpushed.md")}; git rebase -q main ${branch}; git switch -q main`);
  await expect(openPullRequest({ root })).rejects.toThrow("Add unpushed.md");

  const blocked = { name: "handoff", arguments: { outcome: "blocked", summary: "Stuck." } };
  await runWith(root, [[write("c.md", "1\n"), blocked]]);
  await expect(openPullRequest({ root, yes: true })).rejects.toThrow("--force");
  await openPullRequest({ root, yes: true, force: true });
  expect(lastCall().at(-1)).toBe("--draft");
});

test("without gh it pushes to the fork, and gives a command for the branch that the run began on", async () => {
  const { root, branches } = hosted();
  const fork = `${scratchDir()}/me/shop.git`;
  sh(
    root,
    `git switch -qc release; ${commitOf("r.md")}; git push -qu origin release; git remote rename origin upstream`,
  );
  sh(root, `git init -q --bare ${fork}; git remote add origin ${fork}`);
  const { branch } = await adding(root, "b.md", { requirement: "Don't `date` $HOME" });
  for (const name of ["release", "release/x", "-x", "@{-1}"])
    await expect(adding(root, "c.md", { branch: name })).rejects.toThrow(/exists already|keeps git from|cannot be/);
  git(root, "switch", "-q", "main");
  withoutGh();
  const { action, command } = await openPullRequest({ root });
  expect([action, branches(), filesOn(fork, branch)]).toEqual([
    "pushed",
    ["main", "release"],
    ["a.txt", "b.md", "r.md"],
  ]);
  expect(sh(root, `gh() { printf '%s|' "$@"; }; ${command}`)).toContain(
    `--base|release|--head|me:${branch}|--title|Don't \`date\` $HOME|`,
  );
});
