import { existsSync } from "node:fs";
import path from "node:path";
import { devflow } from "@devflow/testkit/cli";
import { expect, test } from "vitest";
import { filesIn, PACKAGES, REPOSITORY, ROOT, read } from "./tree.js";

const PAGES = [
  "README.md",
  "README.zh-CN.md",
  "CONTRIBUTING.md",
  ...filesIn("docs", ".md"),
  ...PACKAGES.map((name) => `packages/${name}/README.md`),
];

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replaceAll(`${REPOSITORY}/blob/main/`, "../../")
        .matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      return existsSync(path.join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

async function leafCommands(words = []) {
  const { stdout } = await devflow([...words, "--help"]);
  const lists = stdout.split("\n\n").filter((block) => /^(\w+ )?commands:/i.test(block));
  const names = [...lists.join("\n").matchAll(/^ {2}([a-z-]+)/gm)].map(([, name]) => name);
  if (names.length === 0) return [{ name: words.join(" "), help: stdout }];
  return (
    await Promise.all(names.filter((name) => name !== "help").map((name) => leafCommands([...words, name])))
  ).flat();
}

test("every command has an example in its help and a line in the CLI page", async () => {
  const commands = await leafCommands();
  expect(commands.length).toBeGreaterThan(20);
  expect(commands.filter(({ help }) => !/Examples?:\n.*devflow /.test(help)).map(({ name }) => name)).toEqual([]);
  expect(
    commands.map(({ name }) => name.split(" ")[0]).filter((name) => !read("docs/cli.md").includes(`\`${name}`)),
  ).toEqual([]);
});

test("every config key is in the configuration page", () => {
  const keys = Object.keys(JSON.parse(read("apps/devflow/dist/config.schema.json")).properties);
  expect(keys).toContain("model");
  expect(keys.filter((key) => !read("docs/configuration.md").includes(`\`${key}\``))).toEqual([]);
});
