import { generateKeyPairSync } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { git, writeFiles } from "@devflow/testkit/scratch";
import { sandboxSupport } from "@devflow/workspace";
import { expect, onTestFinished, test } from "vitest";
import { createChat } from "../src/index.js";
import { repoWith, sh, shell, treeOf, write } from "./scripted.js";

const look = (...targets) => ({ name: "read", arguments: { targets } });
const edit = (file_path, old_str, new_str) => ({
  name: "replace_batch",
  arguments: { replacements: [{ file_path, old_str, new_str }] },
});
const read = (root, name) => readFileSync(path.join(root, name), "utf8");

/** `turn(...calls)` has the model make those calls, and gives their results. */
async function chatIn(root, options = {}) {
  const replies = [];
  let results = [];
  const onEvent = (event) => event.type === "tool-result" && results.push(event);
  const chat = await createChat({ root, model: replayModel({ replies }), sandbox: false, onEvent, ...options });
  onTestFinished(() => chat.close());
  async function turn(...calls) {
    results = [];
    replies.push(...calls.map((call) => ({ calls: [call] })), { text: "Done." });
    await chat.send("Go on");
    return results;
  }
  return { chat, turn, refused: async (...calls) => (await turn(...calls)).at(-1).isError };
}

test("write_file waits until the model has seen what the user saved, however it read the file", async () => {
  const root = repoWith({ "a.txt": "one\ntwo\n", "b.txt": "one\n" });
  const { turn, refused } = await chatIn(root);
  await turn(look("a.txt"), shell("cat *.txt"));
  writeFiles(root, { "a.txt": "one\ntwo\nmine\n", "b.txt": "mine\n", "new.txt": "mine\n" });
  for (const name of ["a.txt", "b.txt", "new.txt"]) expect(await refused(write(name, "x"))).toBe(true);
  expect(await refused(look("a.txt:1-1"), edit("a.txt", "two", "2"), shell("wc a.txt"), write("a.txt", "x"))).toBe(
    true,
  );
  expect(read(root, "a.txt")).toBe("one\n2\nmine\n");
  expect(await refused(look("a.txt"), write("a.txt", "x"), edit("a.txt", "x", "y"), write("a.txt", "z"))).toBe(false);
  expect(await refused(shell("cat b.txt"), write("b.txt", "x"))).toBe(false);
});

test("undo brings back what commands destroyed, turn by turn, and leaves git alone", async () => {
  const root = repoWith({ "a.txt": "one\n", ".gitignore": "local/\n" });
  writeFiles(root, { "a.txt": "unsaved\n", "notes/idea.md": "idea", "local/db": "rows" });
  sh(root, "chmod 600 local/db");
  const repository = () => sh(root, "find .git -type f -exec cksum {} + | sort");
  const [start, gitBefore] = [treeOf(root), repository()];
  const { chat, turn } = await chatIn(root);
  await turn(write("b.txt", "b"));
  const middle = treeOf(root);
  await turn(shell("git clean -fdxq -e .devflow; rm a.txt"), write("c.txt", "c"));
  await turn(shell("ls"));
  expect(await chat.undo()).toEqual(["a.txt", "b.txt", "c.txt", "local/db", "notes/idea.md"]);
  expect(treeOf(root)).toEqual(middle);
  await chat.undo();
  expect([treeOf(root), repository()]).toEqual([start, gitBefore]);
});

test.skipIf(!existsSync("/usr/bin/setfacl"))("undo brings a deleted file back with its ACL", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  const acl = sh(root, "setfacl -m u:1234:rw,g::- a.txt; getfacl a.txt");
  const { chat, turn } = await chatIn(root);
  await turn(shell("rm a.txt"));
  await chat.undo();
  expect(sh(root, "getfacl a.txt")).toBe(acl);
});

test("a chat and its undo outlast the user's git clean, at any moment", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  writeFiles(root, { "a.txt": "unsaved\n" });
  const { chat, turn } = await chatIn(root, { confirm: async () => true });
  await turn(shell("rm a.txt"));
  sh(root, "git clean -fdxq");
  await turn(shell("git clean -fdxq"), shell("ls"));
  await chat.close();
  expect(git(root, "status", "--short")).toBe(" D a.txt");
  sh(root, "git clean -fdxq");
  const resumed = (await chatIn(root, { resume: true })).chat;
  expect(resumed.history().filter(({ type }) => type === "tool-result")).toHaveLength(3);
  await resumed.undo();
  expect([read(root, "a.txt"), git(root, "status", "--short")]).toEqual(["unsaved\n", " M a.txt"]);
});

test("an undo on another branch does not use up the turn", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  const { chat, turn } = await chatIn(root);
  await turn(shell("echo two > a.txt; echo new > b.txt"));
  sh(root, "git branch other; git commit -qm Two a.txt; git switch -q other");
  expect(await chat.undo()).toEqual(["b.txt"]);
  sh(root, "git switch -q -; echo new > b.txt");
  expect([await chat.undo(), read(root, "a.txt")]).toEqual([["a.txt"], "one\n"]);
  await expect(chat.undo()).rejects.toThrow("no change to undo");
});

test("a chat undoes only its own turns", async () => {
  const root = repoWith({ "a.txt": "one\n" });
  await (await chatIn(root)).turn(write("a.txt", "two\n"));
  await expect((await chatIn(root)).chat.undo()).rejects.toThrow("no change to undo");
  expect(git(root, "status", "--short")).toContain("a.txt");
});

test("no tool writes the redaction marker over a secret, but the word itself can be meant", async () => {
  const text = 'key = "Zq81LmN0pRs7"\nretries = 1\n';
  const root = repoWith({ "conf.py": text });
  const { turn, refused } = await chatIn(root, { env: { ...process.env, SHOP_TOKEN: "Zq81LmN0pRs7" } });
  expect((await turn(look("conf.py")))[0].text).toContain('"[redacted]"');
  const marked = 'key = "[redacted]"';
  for (const call of [
    write("conf.py", marked),
    edit("conf.py", "retries = 1", marked),
    shell(`echo '${marked}' >conf.py`),
  ])
    expect((await turn(call, call)).map(({ isError }) => isError)).toEqual([true, true]);
  expect(read(root, "conf.py")).toBe(text);
  expect(await refused(write("log.py", marked))).toBe(true);
  expect(await refused(write("log.py", marked))).toBe(false);
});

test("colour codes neither reach the model nor hide a secret", async () => {
  const { turn } = await chatIn(repoWith({ a: "" }), { env: { ...process.env, SHOP_TOKEN: "t4Rk9vBn2Qs8" } });
  const [{ text }] = await turn(shell(String.raw`printf '\033[1;32mok t4Rk9\033[mvBn2Qs8'`));
  expect(text).toContain("ok [redacted]");
  expect(text).not.toContain("\x1b");
});

test("a key that only an old commit holds does not reach the model", async () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs1", format: "pem" });
  const random = "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl9";
  const root = repoWith({ id: pem, "conf.py": `token = "ghp_${random}"\n`, a: "" });
  sh(root, "git rm -q id conf.py; git commit -qm Remove");
  for (const command of ["git log -p", "git show HEAD~:id HEAD~:conf.py"]) {
    const [{ text }] = await (await chatIn(root)).turn(shell(command));
    expect([...pem.split("\n").slice(1, 9), random, "token = "].filter((each) => text.includes(each))).toEqual([
      "token = ",
    ]);
  }
});

test("git gives away no login, no stashed secret and no old .env, and a copy of .env gives away none of its values", async () => {
  const sandbox = process.platform === "linux" && (await sandboxSupport()).available;
  const root = repoWith({ "old.env": "DB_PASSWORD=q1Zold77Xv9k\n", a: "" });
  sh(root, "git rm -q old.env; git commit -qm Remove; git init -q inner");
  writeFiles(root, { ".env": "PIN=q1Zstash\n", "idea.txt": "an ordinary idea\n" });
  sh(
    root,
    `git stash -qu; git remote add origin https://me:q1Zremote@git.shop.io/app
    git config http.extraheader 'AUTHORIZATION: basic q1Zheader=='; git -C inner remote add o https://a:q1Zinner@shop.io`,
  );
  writeFiles(root, { "api/.env": "API_TOKEN=q1Zcopy77Xv9k\n", "todo.md": "try q1Zcopy77Xv9k\n", "app/.env": "A=1\n" });
  const { turn } = await chatIn(root, { sandbox });
  const commands =
    "git remote -v; git config -l; git -C inner remote -v; git stash show -p -u; git log -p; cat todo.md";
  const encoded = sandbox ? "; cat .git/config inner/.git/config | rev; mv app app2" : "";
  const seen = JSON.stringify(await turn(look("inner/.git/config"), shell(commands + encoded)));
  expect(seen).not.toMatch(/q1Z|Z1q/);
  for (const text of ["git.shop.io/app", "an ordinary idea", "DB_PASSWORD="]) expect(seen).toContain(text);
  if (sandbox) expect(seen).toMatch(/cannot change or move a secret.*app\/\.env/);
});

test("a committed key does not reach the model, and the code around it stays readable", async () => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs1", format: "pem" });
  const random = "Zq81LmN0pRs7TuV2wXy3AbC4dEf5GhI6jKl9";
  const sample = 'url = "https://user:password@github.com"';
  const files = {
    "deploy/id": pem,
    "cloud.json": JSON.stringify({ pem }),
    "conf.py": `token = "ghp_${random}"\ndb = "postgres://app:x7Kp2mQv9Lw4@db.shop.com/app"\n${sample}\n`,
    ".env": "DB_PASSWORD=t4Rk9!vBn2Qs8\nSECRET_KEY=test-secret\n",
    ".env.test": "API_TOKEN=revealed4Rk9vBn2\n",
  };
  const root = repoWith(files);
  const { turn, refused } = await chatIn(root, { config: { sandbox: { allowRead: [".env.test"] } } });
  const names = Object.keys(files);
  const seen = (await turn(look(...names), shell(`cat ${names.join(" ")}`))).map(({ text }) => text).join();
  const texts = [...pem.split("\n").slice(1, 4), random, "x7Kp2mQv9Lw4", "t4Rk9", sample, "test-secret", "revealed4"];
  expect(texts.filter((text) => seen.includes(text))).toEqual([sample, "test-secret", "revealed4"]);
  expect(await refused(write("conf.py", 'token = "[redacted]"'))).toBe(true);
  const [{ text: miss }] = await turn(edit("conf.py", 'token = "[redacted]"', "token = None"));
  expect([miss.includes(random.slice(0, 12)), miss.includes("by its number")]).toEqual([false, true]);
  await turn({ name: "replace_batch", arguments: { blocks: "@@ conf.py:1\ntoken = None" } });
  expect(read(root, "conf.py")).toMatch(/^token = None\ndb = .*x7Kp2mQv9Lw4/);
});

test.skipIf(!(await sandboxSupport()).available)(
  "no command reads a secret, or a checkpoint's copy of it",
  async () => {
    const root = repoWith({ ".gitignore": "ops/\n" });
    writeFiles(root, { "ops/eu/prod.env": "planted", "ops/plan.txt": "ordinary" });
    const { turn } = await chatIn(root, { sandbox: true });
    const copies =
      'for s in ~/.local/state/devflow/checkpoints/*/contents; do git --git-dir="$s" cat-file --batch-all-objects --batch; done';
    const seen = JSON.stringify(await turn(look("ops/eu/prod.env"), shell("grep -r . ops"), shell(copies)));
    expect([seen.includes("ordinary"), seen.includes("planted")]).toEqual([true, false]);
  },
);

test.skipIf(!(await sandboxSupport()).available)("no command changes what undo could not mend", async () => {
  const root = repoWith({ ".gitignore": "data/\nnode_modules/\n" });
  writeFiles(root, { "data/small": "", "node_modules/.pnpm/a/index.js": "stored" });
  sh(root, "truncate -s 600M data/big");
  const script = write("tidy.sh", "rm -f data/*; echo x > node_modules/.pnpm/a/index.js");
  await (await chatIn(root, { sandbox: true })).turn(script, shell("sh tidy.sh"), shell("rm -f data/*"));
  expect(["big", "small"].map((name) => existsSync(path.join(root, "data", name)))).toEqual([true, false]);
  expect(read(root, "node_modules/.pnpm/a/index.js")).toBe("stored");
});

test.skipIf(!(await sandboxSupport()).available)(
  "commands leave many packages whole, and may cache among them",
  async () => {
    const root = repoWith({ ".gitignore": "node_modules/\n" });
    writeFiles(root, Object.fromEntries(Array.from({ length: 510 }, (_, at) => [`node_modules/a/${at}.js`, "kept"])));
    const { chat, turn } = await chatIn(root, { sandbox: true });
    await turn(
      shell(
        "echo x > node_modules/a/1.js; rm node_modules/a/2.js; mkdir -p node_modules/.cache/t node_modules/.own; echo 1 | tee node_modules/.cache/t/c node_modules/.own/c",
      ),
      edit("node_modules/a/3.js", "kept", "edited"),
    );
    expect(await chat.undo()).toEqual(["node_modules/a/3.js"]);
    await chat.close();
    const names = ["a/1.js", "a/2.js", "a/3.js", ".cache/t/c", ".own/c"];
    expect(names.map((name) => read(root, `node_modules/${name}`).trim())).toEqual(["kept", "kept", "kept", "1", "1"]);
    expect(readdirSync(path.join(root, "node_modules")).sort()).toEqual([".cache", ".own", "a"]);
  },
);

test.skipIf(process.platform !== "linux" || !(await sandboxSupport()).available)(
  "git diff works while a tracked file hides a secret",
  async () => {
    const root = repoWith({ ".env": "KEY=sample\n", "a.txt": "1\n" });
    writeFiles(root, { ".env": "KEY=planted\n", "a.txt": "edited\n" });
    const { turn } = await chatIn(root, { sandbox: true });
    const seen = JSON.stringify(await turn(shell("echo x > .env; cat .env; git diff")));
    expect(["sample", "+edited", "planted", "fatal"].filter((text) => seen.includes(text))).toEqual([
      "sample",
      "+edited",
    ]);
    expect(read(root, ".env")).toBe("KEY=planted\n");
  },
);

test("undo takes back an edit in an ignored build folder", async () => {
  const root = repoWith({ ".gitignore": "build/\n" });
  writeFiles(root, { "build/notes.txt": "mine" });
  const { chat, turn } = await chatIn(root);
  await turn(edit("build/notes.txt", "mine", "new"));
  expect(read(root, "build/notes.txt")).toBe("new");
  await chat.undo();
  expect(read(root, "build/notes.txt")).toBe("mine");
});
