// Chat and runs in tmux. A session is dear to start, so each one covers a whole story.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { ADD_SUB, BREAK_ADD, create, handoff, PIPELINE, setUp, shell, TEST_SUB, textOf, turn } from "./support.js";
import { hasTmux, inTerminal } from "./terminal.js";

const IDLE = /\/ commands · @ file.*\s*$/;
const idleAfter = (text) => new RegExp(`${text}[\\s\\S]*${IDLE.source}`);
const never = () => new Promise(() => {});

/** A reply that the test lets go. */
function held(reply) {
  let release = () => {};
  const promise = new Promise((resolve) => {
    release = () => resolve(reply);
  });
  return { promise, release };
}

/** Gives each request the next reply. */
const inOrder = (replies) => () => replies.shift() ?? { text: "The script has run out." };

describe.skipIf(!hasTmux)("in a terminal", () => {
  test("at 80 columns, a chat shows its work, takes CJK and pastes, and can be steered and stopped", async () => {
    const slow = held(turn(create("wrong.js", "")));
    const hostile = "\u001b]0;owned\u0007\u001b[31;5m&#27;[5m[docs](https://example.com/真)";
    const replies = [
      turn(BREAK_ADD, shell("seq 101 130; printf '\\033]0;owned\\007\\033[31;5mboom\\n'; exit 3")),
      { text: `**Tidied.** ${hostile}\n\n${"整理完毕，".repeat(20)}` },
      { text: "Got the paste." },
      { text: "Got the file." },
      slow.promise,
      turn(create("right.js", "// 你好\n")),
      { text: "Steered." },
      never(),
    ];
    const project = await setUp({ chat: inOrder(replies) }, { files: { "文档/读 我.md": "planted words\n" } });
    const { repo, server } = project;
    const term = await inTerminal(["chat", "Tidy", "加法", ...project.modelFlags], project, { columns: 80, rows: 24 });
    const { keys, enter, paste, shows, lacks, screen } = term;

    await shows(idleAfter("整理完毕"));
    expect(await screen()).toMatch(
      /> Tidy 加法[\s\S]*src\/add\.js {2}\+1 -1\n.*\n +2 - {3}return a \+ b;\n +2 \+ {3}return a \* b;/,
    );
    expect(await screen()).toMatch(/exit 3\n +… 21 more lines \(Ctrl-O\)\n +122\n[\s\S]*boom\n\nTidied\./);
    expect(await screen()).toMatch(/docs \(https:\/\/example.com\/真\)[\s\S]*2 requests · \$0\.\d+/);
    expect(await screen()).toContain(`\n${"整理完毕，".repeat(8)}\n`);
    for (const sequence of ["]0;owned", "[31;5m", "[5m", "]8;;http"])
      expect(term.bytes()).not.toContain(`\u001b${sequence}`);
    await keys("C-o");
    await shows(/^ +101$/m);
    await keys("C-o");
    await lacks(/^ +101$/m);

    await paste("第一行\n\tsecond line\n");
    await shows(/> 第一行\n.*second line/);
    await keys("last", "C-j", "more", "Enter");
    await shows(idleAfter("Got the paste"));
    expect(server.requests.map(({ messages }) => messages.at(-1).text).slice(2)).toEqual([
      "第一行\n\tsecond line\nlast\nmore",
    ]);

    await keys("See @读");
    await shows(/文档\/读 我\.md/);
    await keys("Tab");
    await shows(/> See @"文档\/读 我\.md"/);
    await keys("Enter");
    await shows(idleAfter("Got the file"));
    expect(textOf(server.requests.at(-1))).toContain("planted words");

    await enter("Make a file");
    await expect.poll(() => server.requests.length).toBe(5);
    await enter("叫它 right.js");
    await shows(/Steering: 叫它 right\.js/);
    await enter("/cost");
    await shows(/Cost: \$0\.\d+ for 4 requests/);
    slow.release();
    await shows(idleAfter(String.raw`> 叫它 right\.js[\s\S]*right\.js \(new\) {2}\+1 -0[\s\S]*Steered`));
    expect(["wrong.js", "right.js"].map((name) => existsSync(path.join(repo, name)))).toEqual([false, true]);

    await enter("Think long");
    await expect.poll(() => server.requests.length).toBe(8);
    await keys("a draft");
    await shows(/> a draft/);
    await keys("C-c");
    await shows(/Waiting for the model.*\n─+\n>\s*\n/);
    await enter("too late");
    await shows(/Steering: too late/);
    await keys("Escape");
    await shows(idleAfter(String.raw`Interrupted[\s\S]*─\n> too late`));
    await keys("C-c", "Up", "Up");
    await shows(/─\n> Think long/);
    await keys("C-c", "C-c");
    await shows(/Ctrl-C again to leave/);
    await keys("C-c");
    await shows(/devflow chat --resume [\s\S]*Exit 0, icanon/);

    const listed = await project.cli(["chat", "--list"]);
    expect(listed[0].title).toBe("Tidy 加法");
    const page = readFileSync((await project.cli(["report", listed[0].id.slice(-6)])).file, "utf8");
    for (const part of ["You: Tidy 加法", "right.js (new)", "Got the paste.", "Tokens"]) expect(page).toContain(part);
  });

  test("at 120 columns, a resumed chat shows its history, and has its commands and questions", async () => {
    const risky = held(turn(shell("git reset --hard; git branch -D main")));
    const replies = [
      turn(ADD_SUB),
      { text: "Added." },
      { text: "I saw it." },
      turn(create("planned.js", "")),
      { text: "The plan: 加减法。" },
      risky.promise,
      { text: "Left alone." },
      { text: "Fresh." },
    ];
    const project = await setUp({ chat: inOrder(replies), solo: [turn(TEST_SUB, handoff("done"))] });
    const { repo, server, requestsOf } = project;
    await project.spawn(["chat", ...project.modelFlags], { input: "!touch piped\n" });
    expect([textOf(server.requests[0]), existsSync(path.join(repo, "piped"))]).toEqual(["!touch piped", false]);
    const { keys, enter, shows, lacks } = await inTerminal(["chat", "--resume"], project);
    await shows(
      idleAfter(String.raw`> !touch piped[\s\S]*src/sub\.js.*\n +1 \+ export const sub[\s\S]*Added\.[\s\S]*2 requests`),
    );

    await keys("/");
    await shows(/undo +Take back the last turn/);
    await keys("help", "Enter");
    await shows(idleAfter(String.raw`/model \[provider/name\][\s\S]*Shift-Tab`));
    await enter("/nope");
    await shows(/There is no \/nope/);
    await enter("!echo 自己 | tee own.txt");
    await shows(idleAfter(String.raw`exit 0\n +自己`));
    await enter("/diff");
    await shows(/own\.txt \(new\)[\s\S]*src\/sub\.js \(new\).*\n +1 \+ export const sub/);
    await enter("/undo");
    await shows(/Undone: own\.txt/);
    await enter("/model nobody/x");
    await shows(/> \/model nobody\/x\n\n.*nobody/);
    await enter("/model anthropic/claude-haiku-4-5");
    await shows(/^anthropic\/claude-haiku-4-5 /m);
    await enter("Did you see?");
    await shows(idleAfter("I saw it"));
    expect(textOf(server.requests.at(-1))).toContain("自己");
    expect(server.requests.at(-1).body.model).toBe("claude-haiku-4-5");

    await enter("/plan Test sub");
    await shows(idleAfter(String.raw`Not run[\s\S]*加减法[\s\S]*\nplan mode `));
    expect(existsSync(path.join(repo, "planned.js"))).toBe(false);
    await keys("BTab");
    await lacks(/^plan mode /m);

    await enter("/run");
    await shows(
      idleAfter(
        String.raw`▶ solo[\s\S]*test/sub\.test\.js \(new\)[\s\S]*test {2}exit 0[\s\S]*Run \S+: completed[\s\S]*devflow pr`,
      ),
    );
    expect(textOf(requestsOf("solo")[0])).toContain("The plan: 加减法。");

    await enter("Clean up");
    await keys("y");
    await shows(/─\n> y/);
    risky.release();
    // What was typed before the question is no answer to it.
    await shows(/git branch -D main[\s\S]*y to allow.*\n─+\n>\s*\n/);
    await keys("Enter");
    await enter("先不要");
    await shows(idleAfter(String.raw`Left alone[\s\S]*─\n> y`));
    await keys("C-c");
    expect(textOf(server.requests.at(-1))).toContain("先不要");
    expect(existsSync(path.join(repo, "src/sub.js"))).toBe(true);

    await enter("/clear");
    await lacks(/Added\./);
    await enter("Hello");
    await shows(idleAfter("Fresh\\."));
    expect(textOf(server.requests.at(-1))).not.toContain("Clean up");
    await enter("/exit");
    await shows(/Exit 0, icanon/);
  });

  test("a run shows what each gate is about, rings there, takes steering, and pauses on Esc", async () => {
    const slow = held(turn(create("wrong.js", "")));
    const advice = { findings: [{ blocking: false, file: "src/sub.js", line: 1, problem: "缺少注释" }] };
    const project = await setUp({
      ...PIPELINE,
      developer: inOrder([slow.promise, turn(ADD_SUB, TEST_SUB, handoff("done"))]),
      reviewer: [turn(handoff("approved", advice))],
      tester: [turn(handoff("passed", { evidence: ["test/sub.test.js > subtracts"] }))],
    });
    const args = ["run", "Add sub", "--size", "full", "--gates", "scope,design,review,test", ...project.modelFlags];
    const { keys, enter, shows, bells } = await inTerminal(args, project, { columns: 80, rows: 24 });
    const gate = (text) => shows(new RegExp(`${text}[\\s\\S]*\ny to approve`));

    await gate(String.raw`Confirm the scope:[\s\S]*1\. sub subtracts`);
    await expect.poll(bells).toBe(1);
    await enter("y");
    await gate(String.raw`Confirm the design:[\s\S]*Add sub`);
    await enter("y");
    await expect.poll(() => project.requestsOf("developer").length, { timeout: 60_000 }).toBe(1);
    await shows(/Waiting for the model[\s\S]*\ndeveloper +context [\d,]+ · 2 requests · \$0\.\d+/);
    await enter("用 src/sub.js");
    await shows(/Steering: 用/);
    slow.release();
    await gate(
      String.raw`The change so far[\s\S]*1 \+ export const sub[\s\S]*exit code 0[\s\S]*Confirm the review:[\s\S]*缺少注释`,
    );
    expect(textOf(project.requestsOf("developer")[1])).toContain("用 src/sub.js");
    await enter("y");
    await gate(String.raw`▶ tester[\s\S]*Fails without the source change[\s\S]*Confirm the test:[\s\S]*> subtracts`);
    await keys("Escape");
    await shows(/devflow diff[\s\S]*devflow approve[\s\S]*Exit 3, icanon/);
  });
});
