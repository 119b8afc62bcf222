import { readFileSync } from "node:fs";
import path from "node:path";
import { git, scratchDir, writeFiles } from "@devflow/testkit/scratch";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import * as fleet from "./fleet.js";

const { handoff, write, MODEL } = fleet;
const works = (line) => !execaSync("sh", ["-c", line], { reject: false }).failed;

test.skipIf(!works("git lfs version && bwrap --unshare-all --ro-bind / / socat -V"))(
  "in the sandbox, set-up, LFS content and uncommitted work outlast a pause, and a task may need no change",
  async () => {
    const config = {
      setup: ["mkdir -p node_modules && echo tool > node_modules/tool"],
      checks: ["grep tool node_modules/tool && grep old old.bin"],
      prices: { [MODEL]: { input: 0, output: 1000 } },
    };
    const { root, remote, url } = fleet.newProject({ "devflow.config.json": JSON.stringify(config) });
    git(root, "lfs", "install");
    git(root, "remote", "set-url", "origin", url);
    writeFiles(root, { ".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "old" });
    git(root, "add", "-A");
    git(root, "commit", "-qm", "Add LFS");
    git(root, "push", "-q", "origin", "main");

    const temporal = await fleet.startTemporal();
    const model = await fleet.startModel(({ name, role, turn }) => {
      if (name === "nothing") return { calls: [handoff("answered")] };
      if (role === "tester") return { calls: [handoff("passed", { evidence: ["Seen"] })] };
      if (role === "reviewer") return { calls: [handoff("approved")] };
      return { calls: [[write("new.bin", "new")], [write("b.md", "b"), handoff("done")]][turn] ?? [handoff("done")] };
    });
    const worker = await fleet.startWorker(1, temporal, model);
    execaSync("git", ["lfs", "install", "--skip-repo"], { env: { HOME: worker.userHome } });
    const user = fleet.newUser(root);
    const file = fleet.taskFile([{ requirement: "Write files" }, { requirement: "Write nothing" }]);

    const paused = await user.run(
      "batch",
      file,
      "--temporal",
      temporal.address,
      "--model",
      MODEL,
      "--yes",
      "-j",
      "1",
      "--max-cost",
      "1",
    );
    expect(
      paused.tasks.map(({ status }) => status),
      paused.stderr,
    ).toEqual(["paused", "waiting"]);
    const { tasks, stderr } = await user.run("batch", "--resume", "--max-cost", "9");
    expect(tasks, stderr).toMatchObject([{ status: "completed" }, { status: "answered", branch: null, ended: true }]);
    const fresh = scratchDir();
    git(fresh, "clone", "-q", "-b", tasks[0].branch, url, ".");
    expect(git(remote, "show", `${tasks[0].branch}:new.bin`)).toContain("oid sha256");
    expect(readFileSync(path.join(fresh, "new.bin"), "utf8")).toBe("new");
    expect(tasks[0].summary).toContain("old.bin`: exit code 0");
  },
);
