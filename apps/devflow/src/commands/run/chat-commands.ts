import type { Outcome } from "@devflow/agent";
import type { Chat, RunView } from "@devflow/harness";
import { patchOf } from "../../ui/diff-text.js";
import { count, counted, dollars, table } from "../../ui/format.js";
import type { Frontend } from "../../ui/frontend.js";
import { describeRun } from "../../ui/run-text.js";
import type { Screen } from "../../ui/screen/screen.js";

/** What a command works with. */
export interface ChatSession {
  chat: Chat;
  view: Frontend;
  /** The view, if it is the screen. */
  screen: Screen | undefined;
  turn(take: (options: { signal: AbortSignal }) => Promise<Outcome>): Promise<void>;
  run(task: ReturnType<Chat["task"]>): Promise<RunView>;
}

export interface ChatCommand {
  name: string;
  argumentHint?: string;
  description: string;
  /** With no argument it works during a turn too, where others wait for the turn to end. */
  isInstant?: boolean;
  act(session: ChatSession, argument: string): Promise<void> | void;
}

const KEYS = [
  ["@file", "Attach a file, a folder or an image"],
  ["!command", "Run it with your own rights; the model sees the output"],
  ["Enter", "Send; during a turn, steer it"],
  ["Ctrl-J", "New line; so do Alt-Enter and \\ then Enter"],
  ["Up", "Earlier messages"],
  ["Esc", "Interrupt"],
  ["Ctrl-C", "Clear the line, else interrupt, else leave"],
  ["Ctrl-O", "Show or fold whole outputs and diffs"],
  ["Shift-Tab", "Plan mode on or off"],
];

export const togglePlan = (chat: Chat): void => chat.setMode(chat.mode === "plan" ? "edit" : "plan");

export const COMMANDS: ChatCommand[] = [
  {
    name: "help",
    description: "Show commands and keys",
    isInstant: true,
    act({ view, screen }): void {
      const rows = COMMANDS.map(({ name, argumentHint = "", description }) => [
        `/${name} ${argumentHint}`,
        description,
      ]);
      view.say(table(screen ? [...rows, ["", ""], ...KEYS] : rows, 2));
    },
  },
  {
    name: "diff",
    description: "Show all that this chat has changed",
    isInstant: true,
    async act({ chat, view }): Promise<void> {
      const files = await chat.diff();
      if (files.length > 0) view.showPatch(patchOf(files));
      else view.say("This chat has changed nothing.");
    },
  },
  {
    name: "undo",
    description: "Take back the last turn that changed files",
    act: async ({ chat, view }) => view.say(`Undone: ${(await chat.undo()).join(", ") || "nothing"}`),
  },
  {
    name: "plan",
    argumentHint: "[task]",
    description: "Plan mode on or off: nothing can be written",
    isInstant: true,
    async act({ chat, view, turn }, task): Promise<void> {
      if (task) chat.setMode("plan");
      else togglePlan(chat);
      view.say(
        chat.mode === "plan"
          ? "Plan mode: nothing can be written. /plan turns it off; /run hands the plan to a run."
          : "Plan mode is off.",
      );
      if (task) await turn((options) => chat.send(task, options));
    },
  },
  {
    name: "run",
    argumentHint: "[more]",
    description: "Hand the task to a run, on a branch of its own",
    async act({ chat, view, screen, run }, more): Promise<void> {
      const ended = await run(chat.task(more));
      screen?.showMarkdown(ended.summary ?? "");
      view.say(describeRun(screen ? { ...ended, summary: undefined } : ended));
    },
  },
  {
    name: "model",
    argumentHint: "[provider/name]",
    description: "Show or change the model",
    isInstant: true,
    async act({ chat, view }, name): Promise<void> {
      if (name) await chat.setModel(name);
      view.say(`The model is ${chat.model}.${name ? "" : " Change it with /model PROVIDER/NAME."}`);
    },
  },
  {
    name: "cost",
    description: "Show this chat's tokens and cost",
    isInstant: true,
    act({ chat, view }): void {
      const { cost, requests, inputTokens, cachedTokens, outputTokens } = chat.usage();
      const tokens = `${count(inputTokens)} tokens in (${count(cachedTokens)} cached), ${count(outputTokens)} out`;
      view.say(`Cost: ${dollars(cost)} for ${counted(requests, "request")}, ${tokens}.`);
    },
  },
  {
    name: "clear",
    description: "Start a fresh conversation; files stay as they are",
    async act({ chat, view, screen }): Promise<void> {
      await chat.clear();
      screen?.clear();
      view.say("This is a fresh conversation. /diff, /undo and the cost go on.");
    },
  },
  { name: "continue", description: "Go on with a turn that stopped", act: ({ chat, turn }) => turn(chat.resume) },
  { name: "exit", description: "Leave", isInstant: true, act: ({ view }) => view.leave() },
];

/** The command that a line calls for. A path, or a sentence that only starts with a slash, is a message. */
export function commandIn(line: string): { command: ChatCommand; argument: string } | undefined {
  const [, name, argument = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(line) ?? [];
  const known = COMMANDS.find((command) => command.name === (name === "quit" ? "exit" : name));
  if (known && (!argument || known.argumentHint)) return { command: known, argument };
  if (!name || (argument && !known)) return undefined;
  const problem = known ? `/${name} takes no argument.` : `There is no /${name}. /help lists the commands.`;
  return { command: { name, description: "", isInstant: true, act: ({ view }) => view.say(problem) }, argument: "" };
}
