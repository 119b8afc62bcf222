import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@devflow/core/errors";
import type { HistoryItem, Progress } from "@devflow/harness";
import { isKeyRelease, type KeyId, matchesKey, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { Controls, Frontend } from "../frontend.js";
import { oneLine } from "../progress.js";
import { accent, bold, care, dim } from "../style.js";
import { ringBell, talkThrough, yesOrNo } from "../terminal.js";
import { changes, reply, userMessage, words } from "./blocks.js";
import { type Completions, completer } from "./completion.js";
import { Display } from "./display.js";
import { Input } from "./input.js";
import { FRAME_MS, Status } from "./status.js";
import { Transcript } from "./transcript.js";

/** After this long without a key, the user may be looking elsewhere. */
const AWAY_MS = 5000;
/** A question waits for such a pause in typing, so that half a sentence never answers it. */
const TYPING_MS = 1000;
const PATCH_LINES = 200;
const HINTS = {
  idle: "/ commands · @ file · ! shell · Ctrl-J new line · Ctrl-O details",
  busy: "Type to steer · Esc interrupts · Ctrl-O details",
  asking: "Enter answers · Esc stops here · Ctrl-O details",
  leaving: "Press Ctrl-C again to leave",
};

export interface ScreenOptions {
  /** For the footer: who is working, and in which mode. */
  label?(): string;
  completions?: Completions;
  /** Earlier messages, oldest first, for the Up key. */
  history?: string[];
  onShiftTab?(): void;
}

/** A chat or a run in the terminal: the transcript, and below it the live lines and the input. */
export class Screen implements Frontend {
  readonly status: Status = new Status();
  readonly #transcript = new Transcript();
  readonly #display = new Display((width) => this.#draw(width));
  readonly #input = new Input(this.#display.tui, (line) => this.#submit(line));
  readonly #options: ScreenOptions;
  /** Lines that wait for the work to end, and lines on their way to the model. */
  #queued: string[] = [];
  #steering: string[] = [];
  #work: { controls: Controls; isInterrupted?: boolean } | undefined;
  #question: { hint: string; answer(line?: string): void } | undefined;
  #questions: Promise<unknown> = Promise.resolve();
  #state: "open" | "leaving" | "left" | "closed" = "open";
  #lastKeyAt = Date.now();
  #wake: () => void = () => {};

  constructor(options: ScreenOptions = {}) {
    this.#options = options;
    if (options.completions) this.#input.setAutocompleteProvider(completer(options.completions));
    for (const line of options.history ?? []) this.#input.remember(line);
    this.#display.tui.setFocus(this.#input);
    this.#display.tui.addInputListener((data) => ({ consume: isKeyRelease(data) || this.#press(data) }));
  }

  open(): void {
    talkThrough(this);
    this.#display.open();
  }

  show(event: Progress | HistoryItem): void {
    if (event.type === "steered") this.#steering = [];
    if (event.type !== "user") this.status.note(event);
    this.#transcript.show(event);
    this.#display.redraw();
  }

  showHistory(items: HistoryItem[]): void {
    for (const item of items) this.show(item);
    this.#transcript.endWork();
  }

  say(text: string): void {
    this.#transcript.add(words(text.replace(/^\n+/, "")));
    this.#display.redraw();
  }

  showMarkdown(text: string): void {
    this.#transcript.add(reply(text));
    this.#display.redraw();
  }

  showPatch(patch: string): void {
    this.#transcript.add(changes(patch, PATCH_LINES));
    this.#display.redraw();
  }

  clear(): void {
    this.#transcript.clear();
    this.status.contextTokens = 0;
    this.#display.tui.requestRender(true);
  }

  /** Returns lines that nobody has read to the input. */
  giveBack(lines: string[]): void {
    if (lines.length > 0) this.#input.draft = [...lines, this.#input.draft].filter(Boolean).join("\n");
    this.#display.redraw();
  }

  async read(): Promise<string | undefined> {
    while (this.#queued.length === 0 && this.#state !== "left") {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#state === "left" ? undefined : this.#queued.shift();
  }

  async during<Result>(controls: Controls, work: () => Promise<Result>, doing?: string): Promise<Result> {
    this.#work = { controls };
    this.status.begin(doing);
    const spinner = setInterval(() => this.#question || this.#display.redraw(), FRAME_MS);
    try {
      return await work();
    } finally {
      clearInterval(spinner);
      this.giveBack(this.#work.isInterrupted ? this.#queued.splice(0) : []);
      [this.#work, this.#steering, this.status.stage] = [undefined, [], ""];
      this.#transcript.endWork();
      if (Date.now() - this.#lastKeyAt > AWAY_MS) ringBell();
    }
  }

  /** One question at a time. */
  ask(question: string, hint: string, signal?: AbortSignal): Promise<string | undefined> {
    const answer = this.#questions.then(() => this.#ask(question, hint, signal));
    this.#questions = answer;
    return answer;
  }

  leave(): void {
    this.#state = "left";
    this.#interrupt();
    this.#wake();
  }

  async close(): Promise<void> {
    const unsent = [...this.#queued, this.#input.draft].filter(Boolean);
    if (unsent.length > 0) this.say(`Not sent: ${unsent.join("\n")}`);
    this.#state = "closed";
    await this.#display.close();
    talkThrough();
  }

  async #ask(question: string, hint: string, signal?: AbortSignal): Promise<string | undefined> {
    while (this.#input.draft && Date.now() - this.#lastKeyAt < TYPING_MS) await delay(FRAME_MS);
    if (signal?.aborted || this.#work?.isInterrupted) return undefined;
    const { draft } = this.#input;
    const { borderColor } = this.#input;
    Object.assign(this.#input, { draft: "", borderColor: care });
    this.#transcript.add(words(question, String, care("? ")));
    const dismiss = (): void => this.#question?.answer();
    signal?.addEventListener("abort", dismiss);
    const line = await new Promise<string | undefined>((answer) => {
      this.#question = { hint, answer };
      this.#display.redraw();
      ringBell();
    });
    signal?.removeEventListener("abort", dismiss);
    this.#question = undefined;
    this.#input.borderColor = borderColor;
    if (line) this.#transcript.add(userMessage(line));
    this.giveBack(draft ? [draft] : []);
    return line;
  }

  #submit(line: string): void {
    if (!line) return;
    if (!this.#question || yesOrNo(line) === undefined) this.#input.remember(line);
    try {
      if (this.#question) this.#question.answer(line);
      else this.#send(line);
    } catch (error) {
      this.say(messageOf(error));
    }
  }

  #send(line: string): void {
    const taken = this.#work?.controls.take?.(line);
    if (taken === "steering") this.#steering.push(line);
    else if (!taken) this.#queued.push(line);
    this.#wake();
  }

  #interrupt(): void {
    this.#question?.answer();
    if (!this.#work) return;
    this.#work.isInterrupted = true;
    this.#work.controls.interrupt();
  }

  /** Whether the key was ours. The editor has the rest. */
  #press(data: string): boolean {
    const is = (key: KeyId): boolean => matchesKey(data, key);
    const wasLeaving = this.#state === "leaving";
    if (wasLeaving) this.#state = "open";
    this.#lastKeyAt = Date.now();
    this.#display.redraw();
    if (is("ctrl+c")) {
      if (this.#input.draft) this.#input.draft = "";
      else if (this.#work?.isInterrupted) this.#work.controls.force?.();
      else if (this.#work || this.#question) this.#interrupt();
      else if (wasLeaving) this.leave();
      else if (this.#state === "open") this.#state = "leaving";
    } else if (is("escape") && !this.#input.isShowingAutocomplete()) this.#interrupt();
    else if (is("ctrl+d") && !this.#input.draft) this.leave();
    else if (is("ctrl+o")) this.#transcript.isOpen = !this.#transcript.isOpen;
    else if (is("ctrl+l")) this.#display.tui.requestRender(true);
    else if (is("ctrl+z")) this.#display.suspend();
    else if (is("shift+tab")) this.#options.onShiftTab?.();
    else return false;
    return true;
  }

  #liveLines(width: number): string[] {
    if (this.#question) return [bold(care(this.#question.hint))];
    if (!this.#work) return [];
    const [spinner, doing, time] = this.status.activity(
      this.#work.isInterrupted ? "Stopping" : this.#transcript.activity,
    );
    return [
      `${accent(spinner)} ${oneLine(doing, width - time.length - 4)} ${dim(`· ${time}`)}`,
      ...this.#steering.map((line) => dim(oneLine(`  Steering: ${line}`, width))),
      ...this.#queued.map((line) => dim(oneLine(`  Next: ${line}`, width))),
    ];
  }

  #footer(width: number): string[] {
    if (this.#input.isShowingAutocomplete()) return [];
    const figures = this.status.figures();
    const room = width - visibleWidth(figures);
    const label = truncateToWidth(this.status.stage || (this.#options.label?.() ?? ""), room - 2, "…");
    const state = this.#question ? "asking" : this.#work ? "busy" : this.#state === "leaving" ? "leaving" : "idle";
    return [label + " ".repeat(Math.max(0, room - visibleWidth(label))) + dim(figures), dim(HINTS[state])];
  }

  #draw(width: number): string[] {
    const past = this.#transcript.render(width);
    if (this.#state === "closed") return past;
    const live = ["", ...this.#liveLines(width), ...this.#input.render(width), ...this.#footer(width)];
    return [...past, ...live.map((line) => truncateToWidth(line, width, "…"))];
  }
}
