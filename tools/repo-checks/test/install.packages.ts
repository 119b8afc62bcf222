// What a stranger gets: tarballs and a git URL, installed outside the checkout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startModelServer } from "@devflow/testkit/model-server";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { publint } from "publint";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { PACKAGES, ROOT, read } from "./tree.js";

// Package managers need the real home folder, for its registry settings and cache.
const installer = { HOME: userInfo().homedir, DEVFLOW_BOOTSTRAP: undefined };
const install = (cwd, ...specs) =>
  execa("npm", ["install", "--loglevel=error", "--engine-strict", ...specs], { cwd, env: installer });
const newProject = () => scratchDir({ "package.json": '{"type":"module","private":true}' }, "consumer ");

const hasSandbox =
  process.platform === "linux" &&
  !(await execa("bwrap --unshare-all --ro-bind / / socat -V", { shell: true, reject: false })).failed;

const tarballs = scratchDir();
const tarballOf = (name) =>
  path.join(
    tarballs,
    readdirSync(tarballs).find((file) => file.replace(/-\d.*/, "") === name),
  );

function withSiblings(name) {
  const { dependencies, peerDependencies } = JSON.parse(read("packages", name, "package.json"));
  const siblings = Object.keys({ ...dependencies, ...peerDependencies }).flatMap(
    (id) => id.split("@devflow/")[1] ?? [],
  );
  return [...new Set([name, ...siblings.flatMap(withSiblings)])];
}

beforeAll(() =>
  execa("pnpm", ["-r", "--filter", "./packages/*", "--filter", "./apps/*", "pack", "--pack-destination", tarballs], {
    cwd: ROOT,
    env: installer,
  }),
);

test.each([...PACKAGES.map((name) => `devflow-${name}`), "devflow"])("%s packs cleanly", async (name) => {
  const { messages, pkg } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarballOf(name))).buffer },
    strict: true,
    level: "warning",
  });
  expect(messages).toEqual([]);
  expect(pkg).toMatchObject({ license: "MIT", engines: { node: ">=20.19" } });
  const { stdout } = await execa("tar", ["-tzf", tarballOf(name)], { lines: true });
  expect(stdout.filter((file) => !/^package\/(dist\/|plugin(-codebuddy)?\/|CHANGELOG)/.test(file)).sort()).toEqual([
    "package/LICENSE",
    "package/README.md",
    "package/package.json",
  ]);
});

test.each(PACKAGES)("installed alone, %s compiles and runs its README's example", async (name) => {
  const cwd = newProject();
  await install(cwd, ...withSiblings(name).map((sibling) => tarballOf(`devflow-${sibling}`)), "@types/node@20");
  const compilerOptions = { strict: true, module: "NodeNext", target: "ES2023", types: ["node"], skipLibCheck: true };
  const example = /```ts\n(.*?)```/s.exec(read("packages", name, "README.md"))[1];
  writeFiles(cwd, {
    "example.ts": example,
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["example.ts"] }),
  });
  await execa("tsc", ["-p", cwd], { preferLocal: true, localDir: ROOT });
  expect((await execa(process.execPath, ["example.js"], { cwd, input: "" })).exitCode).toBe(0);
});

test("from the tarballs, the harness's example runs a requirement to a branch with a role of its own", async () => {
  const cwd = newProject();
  await install(cwd, ...withSiblings("harness").map((sibling) => tarballOf(`devflow-${sibling}`)));
  const server = await startModelServer(({ system }) => ({
    calls: system.includes("Code Reviewer")
      ? [{ name: "handoff", arguments: { outcome: "approved", summary: "Fine." } }]
      : [
          {
            name: "write_file",
            arguments: { file_path: system.includes("CHANGELOG") ? "CHANGELOG.md" : "b.md", content: "New" },
          },
          { name: "handoff", arguments: { outcome: "done", summary: "Written." } },
        ],
  }));
  onTestFinished(() => server.close());
  const example = /```ts\n(.*?)```/s.exec(read("packages/harness/README.md"))[1];
  writeFiles(cwd, { "run.js": hasSandbox ? example : example.replace("yes: true", "yes: true, sandbox: false") });
  const root = scratchRepo({ "a.md": "Old" });
  const env = { ANTHROPIC_API_KEY: "dummy-key-for-a-test", ANTHROPIC_BASE_URL: server.url };
  const [status, branch] = (await execa(process.execPath, ["run.js", root, "Add b"], { cwd, env })).stdout.split(" ");
  expect(status).toBe("completed");
  expect(git(root, "diff", "--name-only", "main", branch)).toBe("CHANGELOG.md\nb.md");
});

test.each([
  ["its tarball", () => tarballOf("devflow")],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`],
])("installed from %s, the CLI runs the demo, map, a sandboxed run and init", async (_, spec) => {
  const prefix = newProject();
  await install(prefix, spec());
  const cwd = scratchRepo({ "a.py": "def greet():\n    pass\n\ngreet()\n" });
  const cli = (...args) =>
    execa(path.join(prefix, "node_modules/.bin/devflow"), args, {
      cwd,
      input: "",
      reject: false,
      env: { TMPDIR: scratchDir() },
    });
  const json = async (...args) => JSON.parse((await cli(...args, "--json")).stdout);

  expect(existsSync(path.join(prefix, "node_modules/@temporalio"))).toBe(false);
  expect((await cli("worker")).stderr).toContain("npm install -g @devflow/temporal");
  expect(await json("demo")).toMatchObject({ status: "completed" });
  expect(await json("map", "callers", "greet")).toMatchObject([{ file: "a.py", line: 4 }]);

  const replies = [
    { name: "shell", arguments: { command: "echo from-the-$((1+1))" } },
    { name: "handoff", arguments: { outcome: "answered", summary: "Seen." } },
  ];
  const server = await startModelServer(({ turn }) => ({ calls: [replies[turn]] }));
  onTestFinished(() => server.close());
  const run = (...flags) =>
    json("run", "Look", "--model", "openai-compatible/test", "--base-url", server.url, ...flags);
  expect(await (hasSandbox ? run() : run("--no-sandbox"))).toMatchObject({ status: "answered" });
  expect(server.requests[1].raw).toContain("from-the-2");

  expect((await cli("init", "--host", "claude-code", "--yes")).exitCode).toBe(0);
  expect(existsSync(path.join(cwd, ".claude"))).toBe(true);
  const doctor = await cli("doctor");
  expect(doctor.exitCode, doctor.stdout).toBe(0);
});
