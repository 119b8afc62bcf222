import { visibleWidth } from "@earendil-works/pi-tui";
import { createPatch } from "diff";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Screen } from "../src/ui/screen/screen.js";
import { Transcript } from "../src/ui/screen/transcript.js";
import { ringBell } from "../src/ui/terminal.js";

vi.mock("../src/ui/terminal.js", async (original) => ({ ...(await original<object>()), ringBell: vi.fn() }));

const file = (path, before, after, rest = {}) => ({
  path,
  status: "changed",
  diff: createPatch(path, before, after),
  ...rest,
});

function draw(events, width = 60, isOpen = false) {
  const transcript = Object.assign(new Transcript(), { isOpen });
  for (const event of events) transcript.show(event);
  return transcript.render(width);
}

test("any text fits the width, and none of its control characters is drawn", () => {
  const pieces = [
    "\u001b[2J",
    "\u001b]0;x\u0007",
    "\u001b",
    "\u009b",
    "\u202e",
    "\r",
    "\n",
    "\t",
    "  ",
    "汉字",
    "👩‍💻",
  ];
  const markup = ["```\n", "- ", "> ", "| a | b |\n|-|-|\n", "[a](b)", "&#27;", "word ", "x".repeat(70)];
  const text = fc.array(fc.constantFrom(...pieces, ...markup), { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, fc.integer({ min: 24, max: 120 }), fc.boolean(), (text, width, isOpen) => {
      const events = [
        ...["user", "text", "note"].map((type) => ({ type, text })),
        { type: "tool-call", id: "1", name: text, input: { text } },
        { type: "tool-result", id: "1", name: text, text, isError: true },
        { type: "edit", id: "2", files: [file(text, "old\n", text)] },
        { type: "command-result", command: text, exitCode: 1, timedOut: false, output: text },
        { type: "stage-end", stage: "solo", outcome: "done", summary: text },
      ];
      for (const line of draw(events, width, isOpen)) {
        expect(visibleWidth(line)).toBeLessThanOrEqual(width);
        // biome-ignore lint/suspicious/noControlCharactersInRegex: the library ends a cut line with a reset
        expect(line.replaceAll(/\u001b\[0m/g, "")).not.toMatch(/\p{Cc}|\p{Bidi_Control}/u);
      }
    }),
    { numRuns: 60 },
  );
});

test("moved, binary and deleted files each have their line, whatever their folder is called", () => {
  const files = [
    { path: "b/new name.js", from: "a/old.js", status: "moved", diff: "" },
    { path: "logo.png", status: "added", diff: "" },
    file("a/gone.txt", "-- one\n", "", { status: "deleted" }),
  ];
  expect(draw([{ type: "edit", id: "1", files }])).toEqual([
    "● a/old.js → b/new name.js",
    "",
    "● logo.png (new)",
    "",
    "● a/gone.txt (deleted)  +0 -1",
    "    1 - -- one",
  ]);
});

test("a reply that starts over after a retry is shown once", () => {
  const retry = { type: "retry", attempt: 1, delayMs: 1000, message: "Overloaded" };
  const lines = draw([{ type: "text", text: "Half a" }, retry, { type: "text", text: "Whole." }]);
  expect(lines).toEqual(["Retrying in 1 s: Overloaded", "", "Whole."]);
});

test("the bell rings at the end of long work only", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const screen = new Screen();
  const work = (ms) => screen.during({ interrupt() {} }, async () => vi.advanceTimersByTime(ms));
  await work(1000);
  expect(ringBell).not.toHaveBeenCalled();
  await work(6000);
  expect(ringBell).toHaveBeenCalledOnce();
});
