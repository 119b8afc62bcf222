import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { loadInstructions } from "../src/tools/instructions.js";

async function load(files, homeFiles = {}, prepare = () => {}) {
  const [root, home] = [scratchDir(files), scratchDir(homeFiles)];
  execFileSync("git", ["init", "-q"], { cwd: root });
  prepare(root, home);
  const warnings = [];
  return { text: await loadInstructions(root, { HOME: home }, (warning) => warnings.push(warning)), warnings };
}

test("imports are followed once each, from the file that names them, and not from code", async () => {
  const { text, warnings } = await load({
    "CLAUDE.md": "\uFEFFSee @docs/a.md. Ask @someone.\r\n`@docs/no.md`\r\n```\r\n@docs/no.md\r\n```\r\n@AGENTS.md\r\n",
    "AGENTS.md": "Rule zero.",
    "docs/a.md": "Rule one.\n@b.md",
    "docs/b.md": "Rule two.\n@a.md",
    "docs/no.md": "Rule none.",
  });
  expect([text.match(/Rule \w+/g), warnings]).toEqual([["Rule zero", "Rule one", "Rule two"], []]);
});

test("rules, local, override and user files load, and a rule for some paths is only named", async () => {
  const { text } = await load(
    {
      "AGENTS.md": "Rule replaced.",
      "AGENTS.override.md": "Rule override.",
      "CLAUDE.local.md": "Rule local.",
      ".claude/rules/team/style.md": "Rule style.",
      ".claude/rules/api.md": "---\npaths:\n  - src/api/**\n---\nRule api.",
    },
    { ".claude/CLAUDE.md": "Rule claude. @~/notes.md", "notes.md": "Rule notes.", ".codex/AGENTS.md": "Rule codex." },
  );
  expect(text.match(/(?<=Rule )\w+/g)).toEqual(["override", "local", "style", "codex", "claude", "notes"]);
  expect(text).toContain(".claude/rules/api.md (for src/api/**)");
});

test("a project's imports reach nothing outside it, and nobody's reach a secret", async () => {
  const { text, warnings } = await load(
    { "CLAUDE.md": "@~/diary.md @link.md @.env @.git/config", ".env": "A=planted" },
    { "diary.md": "planted", ".env": "B=planted", ".claude/CLAUDE.md": "@~/.env" },
    (root, home) => symlinkSync(path.join(home, "diary.md"), path.join(root, "link.md")),
  );
  expect(text).not.toMatch(/planted|\[core]/);
  expect(warnings).toHaveLength(5);
});
