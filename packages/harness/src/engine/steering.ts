// Brings the user's words to a run's roles while it works.
import path from "node:path";
import type { Agent, Inbox, UserMessage } from "@devflow/agent";
import { type NoteEntry, notesLog, sortNotes } from "../state/notes.js";
import type { Report } from "../state/progress.js";
import { joinSections } from "../state/sections.js";
import type { RunInput } from "../state/types.js";
import { checkedText, ownWords } from "../state/user-text.js";
import { attacher } from "../tools/attachments.js";
import type { Records } from "../tools/records.js";
import type { CreateRoleAgent } from "../tools/role-agent.js";
import type { Web } from "../tools/web.js";

/** They judge no code, so a screenshot or a page would only cost. */
const WORDS_ONLY = ["main", "knowledge"];

/** Passes what the user types to a run that is under way. */
export class Steering {
  readonly #waiting: string[] = [];
  #run: { add(text: string): void; unread(): string[] } | undefined;

  /** The working role reads it before its next write, and every later role gets it with the requirement. */
  send(text: string): void {
    const note = checkedText(text, "note");
    if (this.#run) this.#run.add(note);
    else this.#waiting.push(note);
  }

  /** What no model has read. A paused run keeps it for when it is resumed. */
  unheard(): string[] {
    return [...(this.#run?.unread() ?? []), ...this.#waiting];
  }

  /** Called by the run that it was given to. */
  connect(run: { add(text: string): void; unread(): string[] }): void {
    this.#run = run;
    for (const text of this.#waiting.splice(0)) run.add(text);
  }
}

export const createSteering = (): Steering => new Steering();

interface SteeringOptions {
  /** The user's checkout. */
  root: string;
  input: RunInput;
  records: Records;
  web: Web;
  report: Report;
  steering: Steering;
  note: string | undefined;
}

/** Gives each role the user's notes, and the screenshots and pages that their words name. */
export function withSteering(createAgent: CreateRoleAgent, options: SteeringOptions): CreateRoleAgent {
  const { root, input, records, web, report, steering, note } = options;
  const log = notesLog(records.dir);
  const entries: NoteEntry[] = log.read();
  const append = (entry: NoteEntry): void => {
    log.append(entry);
    entries.push(entry);
  };
  const unread = (): string[] => sortNotes(entries).unread;
  if (note?.trim()) steering.send(note);
  steering.connect({ unread, add: (text) => append({ type: "note", text: records.redact(text) }) });
  for (const words of [ownWords(input), ...sortNotes(entries).read]) web.allow(words);
  const warn = (text: string): void => report({ type: "note", text });
  const attach = attacher({ folders: [path.join(root, input.folder ?? ""), root], web, warn });

  const inbox: Inbox = {
    hasUnread: () => unread().length > 0,
    async deliver(receive, signal): Promise<void> {
      for (const text of unread()) {
        const brought = await attach(text, signal);
        if (signal.aborted) return;
        receive({ text, ...brought });
        append({ type: "read", ...brought });
      }
    },
  };

  async function opening(role: string, message: UserMessage, signal?: AbortSignal): Promise<UserMessage> {
    if (!entries.some(({ type }) => type === "requirement")) {
      const brought = await attach(ownWords(input), signal);
      signal?.throwIfAborted();
      if (brought.context) append({ type: "requirement", ...brought });
    }
    const brought = WORDS_ONLY.includes(role) ? [] : entries.filter((entry) => entry.type !== "note");
    return {
      text: joinSections([message.text, ...sortNotes(entries).read.map((text) => `The user added later: ${text}`)]),
      context: joinSections([message.context, ...brought.map(({ context }) => context)]),
      images: brought.flatMap(({ images }) => images ?? []),
    };
  }

  return async (given) => {
    const { agent, ...rest } = await createAgent({ ...given, inbox, web });
    const steered: Agent = {
      get started(): boolean {
        return agent.started;
      },
      async send(text, turn): ReturnType<Agent["send"]> {
        if (agent.started) return agent.send(text, turn);
        const { text: words, ...brought } = await opening(given.role, { ...turn, text }, given.signal);
        return agent.send(words, { ...turn, ...brought });
      },
      resume: (turn) => agent.resume(turn),
      beforeWait: (waitMs, turn) => agent.beforeWait(waitMs, turn),
    };
    return { ...rest, agent: steered };
  };
}
