import type { HistoryItem, Progress } from "@devflow/harness";
import { patchOf } from "../diff-text.js";
import { describeEvent, describeExit, subjectOf } from "../progress.js";
import { accent, bad, bold, care, dim, good } from "../style.js";
import { action, type Block, changes, output, reply, stack, userMessage, words } from "./blocks.js";

const DIFF_LINES = 24;
const OUTPUT_LINES = { passed: 3, failed: 10, own: 30 };
const VERBS: Record<string, string> = { shell: "$", request_command: "$", replace_batch: "edit", write_file: "write" };

interface Entry {
  block: Block;
  /** A brief entry follows a heading or another brief one without a blank line. */
  kind?: "brief" | "heading";
  drawn?: { key: string; lines: string[] };
}

interface Call {
  verb: string;
  subject: string;
  /** Its diff or its command is on the screen, which says more than the text for the model. */
  shown?: "edit" | "command";
}

/** For an event that stands by itself. */
function entryOf(event: Progress | HistoryItem): Entry | undefined {
  switch (event.type) {
    case "user":
    case "steered":
      return { block: userMessage(event.text) };
    case "checks":
      return {
        block: action(
          event.status === "failed" ? bad : event.status === "passed" ? good : care,
          "checks",
          event.status,
        ),
        kind: "brief",
      };
    case "stage-start":
      return { block: words(event.stage, bold, accent("▶ ")), kind: "heading" };
    case "stage-end":
      return { block: words(`${event.outcome}: ${event.summary}`, String, accent("→ ")), kind: "brief" };
    default: {
      const text = describeEvent(event)?.trim();
      return text ? { block: words(text, event.type === "note" || event.type === "retry" ? care : dim) } : undefined;
    }
  }
}

/** All that has happened. It grows at its end only, because redrawing a line that has scrolled away redraws them all. */
export class Transcript {
  isOpen = false;
  #entries: Entry[] = [];
  #reply: { text: string; entry: Entry } | undefined;
  #started: { command: string; entry: Entry } | undefined;
  readonly #calls = new Map<string, Call>();

  add(block: Block, kind?: Entry["kind"]): Entry {
    const entry = { block, kind };
    this.#entries.push(entry);
    return entry;
  }

  remove(entry: Entry | undefined): void {
    this.#entries = this.#entries.filter((other) => other !== entry);
  }

  clear(): void {
    this.#entries = [];
  }

  /** The call that is being carried out. */
  get activity(): string | undefined {
    const [call] = this.#calls.values();
    return call && `${call.verb} ${call.subject}`;
  }

  endWork(): void {
    this.#calls.clear();
    this.#reply = undefined;
  }

  show(event: Progress | HistoryItem): void {
    if (event.type === "retry") this.remove(this.#reply?.entry);
    if (event.type !== "note" && event.type !== "text") this.#reply = undefined;
    switch (event.type) {
      case "text":
        this.#stream(event.text);
        break;
      case "tool-call":
        this.#calls.set(event.id, { verb: VERBS[event.name] ?? event.name, subject: subjectOf(event.input) });
        break;
      case "edit":
        this.#markShown(event.id, "edit");
        this.add(changes(patchOf(event.files), DIFF_LINES));
        break;
      case "command":
        this.#started = { ...event, entry: this.add(action(dim, "$", event.command), "brief") };
        break;
      case "command-result":
        this.#commandResult(event);
        break;
      case "tool-result":
        this.#toolResult(event);
        break;
      default: {
        const entry = entryOf(event);
        if (entry) this.#entries.push(entry);
      }
    }
  }

  render(width: number): string[] {
    const key = `${width} ${this.isOpen}`;
    return this.#entries.flatMap((entry, at) => {
      if (entry.drawn?.key !== key) entry.drawn = { key, lines: entry.block(width, this.isOpen) };
      const isJoined = at === 0 || (entry.kind === "brief" && this.#entries[at - 1]?.kind);
      return isJoined || entry.drawn.lines.length === 0 ? entry.drawn.lines : ["", ...entry.drawn.lines];
    });
  }

  #stream(piece: string): void {
    this.#reply ??= { text: "", entry: this.add(reply("")) };
    this.#reply.text += piece;
    Object.assign(this.#reply.entry, { block: reply(this.#reply.text), drawn: undefined });
  }

  #markShown(id: string | undefined, shown: Call["shown"]): void {
    const call = id && this.#calls.get(id);
    if (call) call.shown = shown;
  }

  #commandResult(result: Extract<Progress, { type: "command-result" }>): void {
    const wasAnnounced = this.#started?.command === result.command;
    if (wasAnnounced) this.remove(this.#started?.entry);
    this.#started = undefined;
    this.#markShown(result.id, "command");
    const [paint, outcome] = result.exitCode === 0 ? [good, "passed" as const] : [bad, "failed" as const];
    const keep = OUTPUT_LINES[result.id || wasAnnounced ? outcome : "own"];
    this.add(stack(action(paint, "$", result.command, paint(describeExit(result))), output(result.output, keep)));
  }

  #toolResult({ id, name, text, isError }: Extract<Progress, { type: "tool-result" }>): void {
    const { verb = name, subject = "", shown } = this.#calls.get(id) ?? {};
    this.#calls.delete(id);
    if (shown === "command" || (!isError && (shown || name === "handoff"))) return;
    // The sentences after the reason are advice to the model.
    const refusal = isError ? /^Not run[^.\n]*/.exec(text)?.[0] : undefined;
    const paint = refusal ? care : isError ? bad : dim;
    const keep = isError ? OUTPUT_LINES.failed : verb === "$" ? OUTPUT_LINES.passed : 0;
    this.add(
      stack(action(paint, verb, subject), output(refusal ?? text, keep, paint)),
      keep === 0 ? "brief" : undefined,
    );
  }
}
