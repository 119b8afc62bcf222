import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { scratchDir } from "@devflow/testkit/scratch";
import { expect, onTestFinished, test } from "vitest";
import { createSteering, resumeRun } from "../src/index.js";
import { imagesNamed } from "../src/tools/attachments.js";
import { addressesIn } from "../src/tools/web.js";
import { chatIn, look, PNG } from "./chatting.js";
import { repoWith } from "./scripted.js";
import { handoff, serve, textOf, turn, WITH_SUB, write } from "./served.js";

function screenshot(dir, name = "Screen Shot 1.png", bytes = Buffer.from(PNG, "base64")) {
  writeFileSync(path.join(dir, name), bytes);
  return path.join(dir, name);
}
const imagesIn = ({ raw }) => raw.split(PNG).length - 1;

/** `/to?URL` redirects, `/endless` never ends, and any other path is a page. */
async function site() {
  const hits = [];
  const server = createServer(({ url }, response) => {
    hits.push(url);
    if (url.startsWith("/to?")) return response.writeHead(302, { location: url.slice(4) }).end();
    response.writeHead(200, { "content-type": url === "/endless" ? "text/plain" : "text/html" });
    if (url === "/endless") response.write("line of text\n".repeat(400_000));
    else response.end(`<nav>menu</nav><script>code()</script><h1>Guide</h1><p>Tom &amp; ${url}</p>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { hits, host, url: `http://${host}` };
}

test("names and addresses are found as people write them", () => {
  const dir = scratchDir();
  const file = screenshot(dir);
  for (const text of [
    `see ${file}.`,
    `'${file}'`,
    file.replaceAll(" ", "\\ "),
    "看Screen Shot 1.png吧",
    `(file://${encodeURI(file)})`,
  ])
    expect(imagesNamed(text, [dir]), text).toEqual([file]);
  expect(imagesNamed("Make logo.png", [dir])).toEqual([]);
  expect(
    addressesIn("See [it](http://a.test/x_(y)), <https://b.test/?q=1>. 见http://c.test/z。Or http://d.test."),
  ).toEqual(["http://a.test/x_(y)", "https://b.test/?q=1", "http://c.test/z", "http://d.test"]);
});

test.for(["anthropic/claude-sonnet-4-5", "openai/gpt-5", "openai-compatible/m"])(
  "%s gets a named screenshot and one that it reads, also after a resume",
  async (model) => {
    const root = repoWith({ "a.txt": "one\n" });
    const [named, inProject] = [screenshot(scratchDir()), screenshot(root, "ui.png")];
    const { chat, given, replies, server } = await chatIn(root, { model });
    replies.push({ calls: [look("ui.png", "a.txt"), look(named)] });
    await chat.send(`Fix ${named}`);
    await chat.close();
    for (const file of [named, inProject]) rmSync(file);
    await (await chatIn(root, { ...given, resume: true })).chat.send("Again");
    expect(server.requests.map(imagesIn)).toEqual([1, 2, 2]);
    expect(textOf(server.requests[1])).toMatch(/one.*is outside/s);
  },
);

test("an image that is too large, or that the model refuses, is left out with a note", async () => {
  const root = repoWith({ "fake.png": "text" });
  screenshot(root, "big.png", Buffer.alloc(4 * 1024 * 1024));
  screenshot(root, "ok.png");
  const { chat, replies, server, eventsOf } = await chatIn(root);
  replies.push({ status: 400, text: "This model does not support image input" });
  expect(await chat.send("See big.png, fake.png and ok.png")).toMatchObject({ status: "replied" });
  expect(server.requests.map(imagesIn)).toEqual([1, 0]);
  expect(
    eventsOf("note")
      .map(({ text }) => text)
      .join("\n"),
  ).toMatch(/big.png is too large.*not a PNG.*did not take an image/s);
});

test("the user's address is fetched as text, and any other needs allowedDomains or a yes, after a redirect too", async () => {
  const [own, other, listed] = await Promise.all([site(), site(), site()]);
  const config = { sandbox: { allowedDomains: [listed.host] } };
  const { chat, turn, questions, answers, lastSent } = await chatIn(repoWith({ a: "" }), { config });
  await chat.send(`Read ${own.url}/to?/guide and ${own.url}/to?${other.url}/secret`, {
    context: `${other.url}/quoted`,
  });
  expect(lastSent()).toMatch(/Guide\s+Tom & \/guide.*Not fetched/s);
  expect(lastSent()).not.toMatch(/menu|code\(\)/);
  const results = await turn(
    look(`${own.url}/?leak`),
    look(`${listed.url}/to?${other.url}/x`),
    look(`${listed.url}/endless`),
  );
  expect(results.map(({ isError }) => isError)).toEqual([true, true, false]);
  expect(results[2].text).toMatch(/\[Cut: recall page-/);
  expect(questions.map(({ subject }) => subject)).toEqual([
    `${other.url}/secret`,
    `${own.url}/?leak`,
    `${other.url}/x`,
  ]);
  expect(other.hits).toEqual([]);
  answers.push(true);
  expect((await turn(look(`${other.url}/yes`)))[0].text).toContain("Tom & /yes");
});

test("a run's notes hold back a write, outlast a pause, and reach later roles with the screenshot", async () => {
  const [steering, stop, shot] = [createSteering(), new AbortController(), screenshot(scratchDir())];
  const config = { checks: ["true"] };
  const solo = [turn(write("wrong.js", "x"), handoff("done")), turn(WITH_SUB, handoff("done"))];
  const { run, given, requestsOf } = await serve({
    tester: [turn(handoff("passed", { evidence: ["seen"] }))],
    solo(request) {
      if (request.turn === 0) steering.send("Call it sub");
      return solo;
    },
  });
  const onEvent = ({ type }) => type === "tool-result" && stop.abort();
  await run({
    requirement: `Add subtraction as in ${shot}`,
    steering,
    config,
    signal: stop.signal,
    onEvent,
    size: "small",
    review: true,
  });
  expect(steering.unheard()).toEqual(["Call it sub"]);
  rmSync(shot);
  const { requirement: _, ...options } = given;
  const edits = [];
  const { status, summary } = await resumeRun({
    ...options,
    config,
    note: "No docs",
    onEvent: (event) => edits.push(...(event.files ?? [])),
  });
  expect(status).toBe("completed");
  expect(summary).toContain("- Call it sub\n- No docs");
  expect(edits.map((file) => file.path)).toEqual(["src/math.js"]);
  expect(textOf(requestsOf("solo")[1])).toMatch(/Not run.*Not run.*Call it sub\nNo docs$/s);
  expect(textOf(requestsOf("reviewer")[0])).toMatch(/added later: Call it sub\n\nThe user added later: No docs/);
  expect(imagesIn(requestsOf("reviewer")[0])).toBe(1);
});
