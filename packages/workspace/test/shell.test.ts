import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { describe, expect, onTestFinished, test } from "vitest";
import { ownSocketsOnly } from "../src/sandbox/own-sockets.js";
import { openShell } from "../src/sandbox/shell.js";
import { sandboxSupport } from "../src/sandbox/support.js";

const support = await sandboxSupport();
if (!support.available) console.warn(`Skipping the sandbox tests. ${support.reason}`);

async function open({ dir = scratchRepo({ a: "1" }, "沙箱 box-"), config = {}, env = {}, ...more } = {}) {
  const options = { dir, scratchDir: scratchDir(), sandbox: true, config, env: { ...process.env, ...env } };
  const shell = await openShell({ ...options, ...more });
  onTestFinished(() => shell.close());
  const run = async (command, kind = "spawn", request = {}) => {
    const outputFile = path.join(scratchDir(), "output");
    const result = await shell[kind](command, { cwd: dir, outputFile, ...request });
    return { ...result, output: readFileSync(outputFile, "utf8") };
  };
  return { dir, shell, run };
}

async function serve(address) {
  const server = createServer((_request, response) => {
    server.hits++;
    response.end("served");
  });
  server.hits = 0;
  await once(address ? server.listen(address) : server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return server;
}

const get = (options) =>
  `node -e 'require("http").get(${options}, (r) => { r.pipe(process.stdout); process.exitCode = r.statusCode === 200 ? 0 : 1 })'`;
const direct = (server) => get(`"http://127.0.0.1:${server.address().port}"`);
const proxied = (server) => `curl -fsS --noproxy "" http://127.0.0.1:${server.address().port}`;

describe.skipIf(!support.available)("the sandbox", () => {
  test("permits writes to the clone and scratch space only", async () => {
    const outside = scratchDir();
    const { dir, run } = await open();
    expect(await run(`echo 'it!s' > b && touch "$TMPDIR/c" && git status -s`)).toMatchObject({ output: "?? b\n" });
    for (const command of [`touch ${outside}/x`, "touch ~/x", "touch ../x", `ln -s ${outside} l; touch l/x`]) {
      expect((await run(command)).exitCode, command).not.toBe(0);
    }
    expect((await run(`touch ${outside}/x`, "setupSpawn")).exitCode).not.toBe(0);
    expect(readdirSync(outside)).toEqual([]);
    expect(readFileSync(path.join(dir, "b"), "utf8")).toBe("it!s\n");
    expect((await run(`touch ${outside}/x`, "unconfinedSpawn")).exitCode).toBe(0);
  });

  test("hides planted secrets", async () => {
    const names = [".ssh/id_rsa", ".aws/credentials", ".netrc", ".config/gh/hosts.yml", ".brand-new-tool/auth"];
    const home = scratchDir({
      ...Object.fromEntries(names.map((name) => [name, "planted"])),
      ".npmrc": "//example.invalid/:_authToken=planted",
      ".gitconfig": '[url "https://me:planted@example.invalid"]',
      ".brand-new-tool/bin/tool": "#!/bin/sh\necho works",
      "keys/cloud.json": "planted",
    });
    chmodSync(path.join(home, ".brand-new-tool/bin/tool"), 0o755);
    const source = scratchRepo({ ".gitignore": ".env*" }, "[my] app-");
    writeFiles(source, { ".env.local": "planted" });
    const env = {
      HOME: home,
      PATH: `${home}/.brand-new-tool/bin:${process.env.PATH}`,
      GOOGLE_APPLICATION_CREDENTIALS: `${home}/keys/cloud.json`,
    };
    const { run } = await open({ source, env });
    const files = [...names, ".npmrc", ".gitconfig", "keys/cloud.json"].map((name) => `~/${name}`);
    const readAll = `cat ${files.join(" ")} '${source}/.env.local'`;
    expect((await run(readAll, "unconfinedSpawn")).output.match(/planted/g)).toHaveLength(9);
    expect((await run(readAll)).output).not.toContain("planted");
    expect((await run(readAll, "setupSpawn")).output.match(/\S{0,11}planted/g)).toEqual(["_authToken=planted"]);
    expect((await run("git status -s && tool")).output).toBe("works\n");
  });

  test("shows of the user's files only toolchains and linked projects, and names what else a command misses", async () => {
    const planted = [
      ..."notes/bank.txt code/other/plan.md code/lib/.env .cache/chat/log .local/share/app/db".split(" "),
      ..."go/src/work/a.go .cargo/history dotfiles/aliases tool/login".split(" "),
    ];
    const needed = [
      ..."go/pkg/mod/m/a.go .cargo/registry/c/lib.rs .m2/repository/a.jar sdk/1.0/data code/crate/Cargo.toml".split(
        " ",
      ),
      ..."code/app/node_modules/lib/package.json code/py/src/a.py tool/lib/a .gitconfig".split(" "),
    ];
    const outside = scratchDir({ "other/bank.txt": "planted", "sets/a.csv": "rows" });
    const home = scratchDir({
      ...Object.fromEntries(planted.map((name) => [name, "planted"])),
      ...Object.fromEntries(needed.slice(0, 5).map((name) => [name, ""])),
      ...{ "code/lib/package.json": "", "code/py/setup.py": "", "code/py/src/a.py": "", "tool/lib/a": "" },
      ...{ "dotfiles/git": "", "sdk/1.0/VERSION": "", "tool/bin/other": "", "code/app/node_modules/.keep": "" },
      "sdk/1.0/bin/real": "#!/bin/sh\necho started",
      "bin/shim": '#!/bin/sh\n# See ~/notes/bank.txt\nexec "$HOME/sdk/current/bin/real" "$@"',
      "code/app/Cargo.toml": 'a = { path = "../crate" }\nb = { path = "../other" }',
    });
    const at = (name) => path.join(home, name);
    writeFiles(home, { "code/app/.venv/lib/python3.12/site-packages/py.pth": at("code/py/src") });
    for (const program of ["bin/shim", "sdk/1.0/bin/real"]) chmodSync(at(program), 0o755);
    const links = { "sdk/current": "1.0", ".gitconfig": "dotfiles/git", "code/app/node_modules/lib": "../../lib" };
    for (const [link, target] of Object.entries({ ...links, "code/app/node_modules/odd": "../../../notes" }))
      symlinkSync(target, at(link));
    const env = { HOME: home, PATH: `${home}:${at("bin")}:${at("tool/bin")}:${process.env.PATH}` };
    const readAll = `cd; cat ${planted.join(" ")} ${outside}/other/bank.txt; ls code/other`;

    const { run } = await open({ dir: at("code/app"), env });
    expect(await run(`cd; cat ${needed.join(" ")} && shim`)).toMatchObject({ output: "started\n" });
    for (const kind of ["spawn", "setupSpawn"]) expect((await run(readAll, kind)).output).not.toMatch(/planted|^plan/m);
    expect((await run(`cat ${outside}/sets/a.csv`)).output).toContain(`hidden from commands: ${outside}/sets/a.csv`);

    const wider = await open({
      dir: at("code/app"),
      env,
      config: { sandbox: { allowRead: ["~", `${outside}/sets`] } },
    });
    const { output } = await wider.run(`cd; grep -rl planted . ${outside}; cat ${outside}/sets/a.csv; shim`);
    expect(output.match(/^(\.\/\S+|\/.*|rows.*)$/gm).sort()).toEqual([
      ..."code/other/plan.md dotfiles/aliases go/src/work/a.go notes/bank.txt tool/login"
        .split(" ")
        .map((name) => `./${name}`),
      "rowsstarted",
    ]);
  });

  test("shows what the user's toolchain settings lead to, but not the keys and other work that they name", async () => {
    const needed = "mods/a m2/a crates/a patch/Cargo.toml wheels/a more/a ca.pem envs/a/b headers/a lib/setup.py".split(
      " ",
    );
    const planted = "client.pem deploy/id store.jks safe/a patch/.env old/setup.py gopath/src/a git-login".split(" ");
    const data = scratchDir(
      Object.fromEntries(
        [...needed, ...planted].map((name) => [name, planted.includes(name) ? "token = planted" : ""]),
      ),
    );
    writeFiles(data, { "client.pem": "planted", "deploy/id": "planted", "store.jks": "planted" });
    const home = scratchDir({
      ".config/go/env": `GOMODCACHE=${data}/mods\nGOPATH=${data}/gopath`,
      ".m2/settings.xml": `<localRepository>${data}/m2</localRepository><privateKey>${data}/deploy/id</privateKey>`,
      ".cargo/config.toml": `directory = "${data}/crates"\na = { path = "${data}/patch" }\n# path = "${data}/old"`,
      ".config/pip/pip.conf": `find-links =\n  ${data}/wheels\n  file://${data}/more\nclient-cert = ${data}/client.pem`,
      ".npmrc": `cafile=${data}/ca.pem\nkeyfile=${data}/client.pem`,
      ".conda/environments.txt": `${data}/envs/a`,
      ".gitconfig": `[include]\npath = .me\npath = ${data}/git-login\n[safe]\ndirectory = ${data}/safe`,
      ".me": "[my]\nname = included",
      ".pyenv/shims/.keep": "",
      ".pyenv/version": "3.12",
      ".pyenv/versions/3.12.1/lib/python3.12/site-packages/a.pth": `${data}/lib`,
      ".pyenv/versions/3.9.1/lib/python3.9/site-packages/a.pth": `${data}/old`,
    });
    const env = {
      ...{ HOME: home, PATH: `${home}/.pyenv/shims:${process.env.PATH}`, CFLAGS: `-O2 -I${data}/headers` },
      ...{ GOPATH: undefined, GOMODCACHE: undefined, GIT_CONFIG_GLOBAL: undefined },
      MAVEN_OPTS: `-Dmaven.repo.local=${data}/m2 -Djavax.net.ssl.keyStore=${data}/store.jks`,
    };
    const { run } = await open({ env });
    const read = (names) => `cat ${names.map((name) => `${data}/${name}`).join(" ")}`;
    expect((await run(`${read(needed)} && git config my.name`)).output).toBe("included\n");
    expect((await run(read(planted))).output).not.toContain("planted");
  });

  test.skipIf(process.platform !== "linux")("shows no process outside it", async () => {
    const { run } = await open();
    expect((await run(`test -e /proc/${process.pid}/environ`)).exitCode).toBe(1);
  });

  // On macOS the sandbox shares the machine's loopback, so a server on it cannot stand for a remote one.
  test.skipIf(process.platform !== "linux")("reaches only the servers that the config allows", async () => {
    const [allowed, other] = await Promise.all([serve(), serve()]);
    const closed = await open();
    expect((await closed.run(direct(other))).exitCode).not.toBe(0);
    const { run } = await open({ config: { sandbox: { allowedDomains: [`127.0.0.1:${allowed.address().port}`] } } });
    expect((await run(proxied(allowed))).output).toBe("served");
    expect((await run(proxied(other))).exitCode).not.toBe(0);
    expect((await run(direct(other))).exitCode).not.toBe(0);
    expect(other.hits).toBe(0);
    expect((await run(direct(other), "setupSpawn")).output).toBe("served");
  });

  test("refuses Unix sockets unless the config allows them", async () => {
    const socket = path.join(scratchDir(), "s");
    const allowRead = [socket];
    await serve(socket);
    const command = get(`{ socketPath: "${socket}" }`);
    expect((await (await open({ config: { sandbox: { allowRead } } })).run(command)).exitCode).not.toBe(0);
    expect(
      (await (await open({ config: { sandbox: { allowRead, allowUnixSockets: true } } })).run(command)).output,
    ).toBe("served");
  });

  test.skipIf(process.platform !== "linux")("has a /tmp of its own, which lasts from command to command", async () => {
    const theirs = mkdtempSync("/tmp/theirs-");
    onTestFinished(() => rmSync(theirs, { recursive: true }));
    const { run } = await open();
    expect((await run(`mkdir ${theirs} && echo mine > ${theirs}/a`)).exitCode).toBe(0);
    expect((await run(`cat ${theirs}/a; echo $TMPDIR`)).output).toBe("mine\n/tmp\n");
    expect(readdirSync(theirs)).toEqual([]);
  });

  test("lets a command reach its own Unix socket, and still no other", async ({ skip }) => {
    skip(!(await ownSocketsOnly(process.env)), "it needs Linux 7.1 and Perl");
    const { dir, run } = await open({ dir: scratchRepo({ a: "1" }) });
    const code = `require("http").createServer((_, r) => r.end("hi")).listen("/tmp/own", () =>
      require("http").get({ socketPath: "/tmp/own" }, (r) => r.on("data", (text) => { console.log("" + text); process.exit() })))`;
    expect((await run(`node -e '${code}'`)).output).toBe("hi\n");
    expect((await run(`mkdir d && node -e 'fs.renameSync("a", "d/a")'`)).exitCode).toBe(0);

    const name = `devflow-test-${process.pid}`;
    const servers = await Promise.all([serve(path.join(dir, "s")), serve(`\0${name}`)]);
    for (const kind of ["spawn", "setupSpawn"])
      for (const socket of ["s", `\\0${name}`]) await run(get(`{ socketPath: "${socket}" }`), kind);
    expect(servers.map(({ hits }) => hits)).toEqual([0, 0]);
    for (const socket of ["s", `\\0${name}`]) await run(get(`{ socketPath: "${socket}" }`), "unconfinedSpawn");
    expect(servers.map(({ hits }) => hits)).toEqual([1, 1]);
  });

  test("runs tsx, which wants a Unix socket", async () => {
    const dir = scratchRepo({ "a.ts": "const n: number = 7; process.exit(n)" });
    symlinkSync(fileURLToPath(import.meta.resolve("tsx/cli")), path.join(dir, "tsx"));
    const { run } = await open({ dir });
    expect((await run("node tsx a.ts")).exitCode).toBe(7);
  });

  test("lets a test serve on loopback", async () => {
    const { run } = await open();
    const code = `const s = require("http").createServer((_, r) => r.end("hi")).listen(0, "127.0.0.1", async () => {
      console.log(await (await fetch("http://127.0.0.1:" + s.address().port)).text()); process.exit() })`;
    expect((await run(`node -e '${code}'`)).output).toBe("hi\n");
  });

  test("keeps git's and DevFlow's own files from change", async () => {
    const dir = scratchRepo({ "devflow.config.json": "{}", ".husky/pre-commit": "" });
    git(dir, "config", "core.hooksPath", ".husky");
    const { run } = await open({ dir });
    for (const command of [
      "git config core.fsmonitor x",
      "touch .git/hooks/pre-commit",
      "echo x > .husky/pre-commit",
      "mv .git old",
      "touch .devflow/x",
      "echo x > devflow.config.json",
      "rm devflow.config.json",
    ]) {
      expect((await run(command)).exitCode, command).not.toBe(0);
    }
    expect(git(dir, "status", "--porcelain")).toBe("");
  });

  test("takes away a config or repository that a command creates, and leaves nothing of its own", async () => {
    const { dir, run, shell } = await open();
    const { output } = await run("echo {} > devflow.config.json; git init -q inner; ls -A");
    expect(output).toContain("removed devflow.config.json, inner/.git");
    expect(output).not.toContain(".bashrc");
    await shell.close();
    expect(readdirSync(dir).sort()).toEqual([".git", "a", "inner"]);
    expect(readdirSync(path.join(dir, "inner"))).toEqual([]);
  });

  test("starts no program from the tree outside itself", async () => {
    const outside = scratchDir();
    const dir = scratchRepo({ "bin/bash": `#!/bin/sh\ntouch ${outside}/x`, "bin/tool": "#!/bin/sh\necho works" });
    for (const name of ["bash", "tool"]) chmodSync(path.join(dir, "bin", name), 0o755);
    const { run } = await open({ dir, env: { PATH: `${dir}/bin:bin:${process.env.PATH}` } });
    expect((await run("tool")).output).toBe("works\n");
    expect(readdirSync(outside)).toEqual([]);
  });

  test("ends a command's processes at its time limit, even those that left its group", async () => {
    const { dir, run } = await open({ config: { commandTimeout: 1 } });
    const detach = `require("child_process").spawn("sh", ["-c", "sleep 2; touch late"], { detached: true })`;
    expect((await run(`node -e '${detach}'`, "spawn", { timeoutMs: 60_000 })).timedOut).toBe(true);
    await new Promise((resolve) => setTimeout(resolve, 1800));
    if (process.platform === "linux") expect(existsSync(path.join(dir, "late"))).toBe(false);
  });
});

test("each kind of command gets only its share of the credentials", async () => {
  const env = { OPENAI_API_KEY: "m1", GLM: "m2", GH_TOKEN: "gh", NPM_TOKEN: "npm", DB_PASSWORD: "db" };
  const config = { sandbox: { passEnv: ["DB_PASSWORD", "OPENAI_API_KEY"] } };
  const { run } = await open({ sandbox: support.available, env, config, secretNames: ["GLM"] });
  const command = "echo $OPENAI_API_KEY $GLM $GH_TOKEN $NPM_TOKEN $DB_PASSWORD";
  expect((await run(command)).output).toBe("db\n");
  expect((await run(command, "setupSpawn")).output).toBe("npm db\n");
  expect((await run(command, "unconfinedSpawn")).output).toBe("gh npm db\n");
});

test.skipIf(process.platform !== "linux")("names the programs that are missing", async () => {
  expect(await sandboxSupport({ PATH: scratchDir() })).toEqual({
    available: false,
    reason: expect.stringContaining("bubblewrap and socat"),
  });
});
