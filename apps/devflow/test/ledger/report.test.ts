import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { devflow } from "@devflow/testkit/cli";
import { scratchDir } from "@devflow/testkit/scratch";
import { chromium } from "playwright-core";
import { afterAll, describe, expect, test } from "vitest";
import which from "which";
import { ADD_SUB, BLOCKING, commit, create, handoff, PIPELINE, setUp, TEST_SUB, turn } from "../run/support.js";
import { transcript } from "./support.js";

const HOSTILE = `"'></script><img src=x onerror=document.title=1>`;
const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean);
const browser = executablePath && (await chromium.launch({ executablePath }));
afterAll(() => browser?.close());

/** Opens a page and all its folds at both widths, and expects what every report promises. SCREENSHOTS names a folder for pictures. */
async function open(file, name, use = async () => {}) {
  const page = await browser.newPage({ offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  let seen = {};
  for (const width of [1100, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto(pathToFileURL(file).href);
    await use(page);
    const { SCREENSHOTS } = process.env;
    if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${width}.png`), fullPage: true });
    await page.evaluate(() => {
      for (const fold of document.querySelectorAll("details")) fold.open = true;
    });
    await page.waitForFunction(() => !document.querySelector("figure:empty"));
    seen = await page.evaluate(() => ({
      text: document.body.textContent.replace(document.scripts[0].text, ""),
      headings: [...document.querySelectorAll("h2")].map((heading) => heading.textContent),
      elements: [document.images.length, document.scripts.length],
      overflow: document.documentElement.scrollWidth - innerWidth,
      cutTables: [...document.querySelectorAll(".scroll")].filter((box) => box.scrollWidth > box.clientWidth).length,
      blank: [...document.querySelectorAll("canvas")].filter(
        (canvas) => !canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      ).length,
    }));
    expect({ faults, ...seen }).toMatchObject({ faults: [], elements: [0, 1], overflow: 0, cutTables: 0, blank: 0 });
  }
  await page.close();
  return seen;
}

const pageOf = async ({ cli }, name, use) => open((await cli(["report"])).file, name, use);

describe.skipIf(!browser)("report pages (skipped without Chromium)", () => {
  test("any session can be picked by keyboard, its jump is named, and a transcript's text stays text", async () => {
    const asked = (words, file, model) =>
      `${JSON.stringify({ type: "user", message: { content: words } })}\n${transcript(file, model)}`;
    const cwd = scratchDir({
      "a.jsonl": asked("Round the total", "/total.ts"),
      "b.jsonl": asked(HOSTILE, HOSTILE, HOSTILE),
    });
    await devflow(["analyze", ".", "--html", "out/page.html"], { cwd });
    const { headings } = await open(path.join(cwd, "out", "page.html"), "analysis", async (page) => {
      const chosen = page.locator("#session");
      expect(await chosen.textContent()).toContain("/total.ts");
      await page.getByRole("radio").first().press("ArrowDown");
      expect(await chosen.locator("td").first().textContent()).toBe(HOSTILE);
      await chosen.getByText("The chart's figures").press("Enter");
      await chosen.getByText("32,000").first().waitFor();
      await page.getByRole("searchbox").fill("round the");
      expect(await page.getByRole("radio").count()).toBe(1);
    });
    expect(headings[0]).toBe("What to do");
  });

  test("a run's page agrees with its JSON, and analyze with its ledger", async () => {
    const read = turn({ name: "read", arguments: { targets: ["src/add.js"] } });
    const write = create("src/sub.js", `export const sub = (a, b) => a - b;\n// ${HOSTILE}\n`);
    const done = turn(write, TEST_SUB, handoff("done", { summary: `Wrote ${HOSTILE}` }));
    const { repo: cwd, cli, modelFlags } = await setUp({ solo: [read, done] });
    const run = await cli(["run", `Greet with ${HOSTILE}`, ...modelFlags, "--size", "small", "--yes"]);
    expect(run, run.stderr).toMatchObject({ status: "completed" });

    const { text, headings } = await open((await devflow(["report"], { cwd })).stdout, "solo");
    for (const part of [`Greet with ${HOSTILE}`, `Wrote ${HOSTILE}`, `+// ${HOSTILE}`, "node --test", run.proofReason])
      expect(text).toContain(part);
    expect(text).not.toContain("scripted");
    expect(headings).toEqual([`Completed, ${run.proof}`, "Findings", "Checks", "Diff", "Stages", "Tokens"]);

    const { requests, inputTokens, outputTokens } = run.usage;
    expect(JSON.parse((await devflow(["analyze", "--json"], { cwd })).stdout)).toMatchObject({
      requests,
      inputTokens,
      outputTokens,
      stages: { solo: { requests } },
      skipped: { otherFiles: 0 },
    });
    expect((await devflow(["report", "--out", "package.json"], { cwd })).stderr).toContain("not a page");
  });

  test("a run that waits at a gate, and then fails, says so and why", async () => {
    const project = await setUp({ ...PIPELINE, reviewer: [turn(handoff("defects", BLOCKING))] });
    const { id } = await project.run("--size", "full");
    const waiting = await pageOf(project, "waiting");
    expect(waiting.headings[0]).toBe("Paused, waiting for your answer");
    expect(waiting.text).toContain(`devflow approve ${id}`);
    expect(waiting.text).not.toContain("Nothing changed");

    const { reason } = await project.cli(["approve", "--yes"]);
    const failed = await pageOf(project, "failed");
    expect(failed.text).not.toContain("Resolved");
    expect(failed.headings[0]).toBe("Failed");
    for (const part of [reason, "Open, blocking src/sub.js:1", "src/sub.js (new) +1 −0"])
      expect(failed.text).toContain(part);
  });

  test("a paused run shows its reason and its work so far", async () => {
    const project = await setUp({ solo: [turn(ADD_SUB, TEST_SUB, handoff("done"))], reviewer: [{ status: 401 }] });
    const { id, reason } = await project.run("--size", "small", "--review", "--yes");
    const { text, headings } = await pageOf(project, "paused");
    expect(headings[0]).toBe("Paused");
    for (const part of [reason, `devflow resume ${id}`, "+export const sub"]) expect(text).toContain(part);
  });

  test("a review shows the change that it judged", async () => {
    const project = await setUp({ reviewer: [turn(handoff("defects", BLOCKING))] });
    commit(project.repo, { "src/sub.js": "export const sub = (a, b) => b - a;\n" });
    await project.cli(["review", "--base", "HEAD~1", ...project.modelFlags]);
    const { text, headings } = await pageOf(project, "review");
    expect(headings[0]).toBe("Reviewed, with blocking findings");
    expect(text).toContain("+export const sub = (a, b) => b - a;");
  });

  test("an answer is shown, with no diff", async () => {
    const project = await setUp({ solo: [turn(handoff("answered", { answer: "Use a minus sign." }))] });
    await project.run("--size", "small");
    const { text, headings } = await pageOf(project, "answered");
    expect(headings).toEqual(["Answered", "Stages", "Tokens"]);
    expect(text).toContain("Use a minus sign.");
  });

  test("an unverified run says so, and a long diff is numbered to its end", async () => {
    const base = { "devflow.config.json": "{}" };
    const project = await setUp({ solo: [turn(ADD_SUB, handoff("done"))] }, { base });
    const { id } = await project.run("--size", "small", "--yes");
    const lines = Array.from({ length: 20_000 }, (_, at) => `+line ${at}\n`).join("");
    const patch = `diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -7,1 +7,20001 @@\n kept\n${lines}`;
    writeFileSync(path.join(project.repo, ".devflow", "runs", id, "change.patch"), patch);
    const { text, headings } = await pageOf(project, "unverified");
    expect(headings[0]).toBe("Completed, unverified");
    for (const part of ["a.txt +20,000 −0", "77 kept", "20007+line 19999"])
      expect(text.includes(part), part).toBe(true);
  });

  test("the demo's page says that it is scripted", async () => {
    const { stderr } = await devflow(["demo", "--json"], { cwd: scratchDir(), env: { TMPDIR: scratchDir() } });
    const { text } = await open(/^Report: (.*)$/m.exec(stderr)[1], "demo");
    expect(text).toContain("This run is scripted");
    expect(text).toContain("Resolved src/pricing.js:3");
  });
});
