import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { replayModel } from "@devflow/agent";
import { git, scratchDir, scratchRepo, writeFiles } from "@devflow/testkit/scratch";
import { expect, test } from "vitest";
import { predict } from "../src/predict.js";

test("a scripted run's patch applies to the base commit, and a task that cannot start stops no other", async () => {
  const source = scratchRepo({ "notes.md": "old\r\nlast\r\n" });
  const base_commit = git(source, "rev-parse", "HEAD");
  writeFiles(source, { "notes.md": "THE ANSWER" });
  git(source, "commit", "-qam", "THE ANSWER");
  const dir = scratchDir();
  git(dir, "clone", "-q", source, "acme/notes");
  const task = { repo: "acme/notes", base_commit, problem_statement: "The notes are old.", patch: "THE ANSWER" };
  const [tasks, out] = [path.join(dir, "tasks.jsonl"), path.join(dir, "out.jsonl")];
  const lines = [
    { ...task, instance_id: "gone-1", repo: "acme/gone" },
    { ...task, instance_id: "acme__notes-1" },
  ];
  writeFileSync(tasks, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

  const command =
    "git log --all --oneline; printf 'new\\r\\nlast\\r\\n' > notes.md; echo more > more.md; echo x > try.log";
  const handoff = { name: "handoff", arguments: { outcome: "done", summary: "Renewed." } };
  const replies = [{ calls: [{ name: "shell", arguments: { command } }] }, { calls: [handoff] }];
  const events = [];
  const run = {
    model: replayModel({ replies }),
    sandbox: false,
    config: { checks: ["true"] },
    onEvent: (event) => events.push(event),
  };
  const options = { tasks, out, name: "scripted", repos: dir, run, log() {} };
  expect(await predict(options)).toEqual(["gone-1"]);
  expect(await predict(options)).toEqual(["gone-1"]);

  const prediction = JSON.parse(readFileSync(out, "utf8"));
  expect(prediction).toEqual({
    instance_id: "acme__notes-1",
    model_name_or_path: "scripted",
    model_patch: expect.any(String),
  });
  expect(JSON.stringify(events)).not.toContain("THE ANSWER");
  git(source, "checkout", "-q", base_commit);
  writeFileSync(path.join(dir, "patch"), prediction.model_patch);
  git(source, "apply", "--index", path.join(dir, "patch"));
  expect(git(source, "diff", "--cached", "--name-only")).toBe("more.md\nnotes.md");
  expect(readFileSync(path.join(source, "notes.md"), "utf8")).toBe("new\r\nlast\r\n");
});
