import { messageOf } from "@devflow/core/errors";
import { type Chat, type ChatOptions, createChat, startRun } from "@devflow/harness";
import type { RunOptions } from "@devflow/harness/runs";
import { EXIT } from "../../cli/output.js";
import { count, dollars } from "../../ui/format.js";
import type { Controls, Frontend } from "../../ui/frontend.js";
import { PlainChat } from "../../ui/plain-chat.js";
import type { Screen } from "../../ui/screen/screen.js";
import { care, dim } from "../../ui/style.js";
import { ask, confirm, hasScreen, plainText, say, yesOrNo } from "../../ui/terminal.js";
import { type ChatSession, COMMANDS, commandIn, togglePlan } from "./chat-commands.js";
import { earlierMessages } from "./chats.js";
import { harnessOptions } from "./options.js";
import { watchRun } from "./session.js";

export interface ChatFlags extends RunOptions {
  resume?: string | true;
  plan?: boolean;
}

/** `![` starts a pasted Markdown image. */
const shellCommandIn = (line: string): string | undefined => /^!(?!\[)\s*(.+)/s.exec(line)?.[1];

async function openScreen(chat: Chat, root: string): Promise<Screen> {
  const screen = new (await import("../../ui/screen/screen.js")).Screen({
    label: () => (chat.mode === "plan" ? `${care("plan mode")} ` : "") + dim(plainText(chat.model)),
    completions: { commands: COMMANDS, files: chat.files },
    history: earlierMessages(root, chat.id),
    onShiftTab: () => togglePlan(chat),
  });
  screen.status.usage = chat.usage();
  screen.open();
  return screen;
}

/** Acts on one line at a time until the user leaves. */
async function converse(base: Omit<ChatSession, "turn">, summary: () => string, opening: string): Promise<void> {
  const { chat, view, screen } = base;
  const attempt = async (work: () => Promise<void> | void): Promise<void> => {
    try {
      await work();
    } catch (error) {
      view.say(messageOf(error));
    }
  };
  const take: Controls["take"] = (line) => {
    const called = commandIn(line);
    if (!called) return !shellCommandIn(line) && chat.steer(line) ? "steering" : undefined;
    if (!called.command.isInstant || called.argument) return undefined;
    void attempt(() => called.command.act(session, ""));
    return "done";
  };
  const interruptible = <Result>(work: (options: { signal: AbortSignal }) => Promise<Result>): Promise<Result> => {
    const stop = new AbortController();
    return view.during({ interrupt: () => stop.abort(), take }, () => work({ signal: stop.signal }));
  };
  const session: ChatSession = {
    ...base,
    async turn(work): Promise<void> {
      const outcome = await interruptible(work).finally(() => screen?.giveBack(chat.unheard()));
      if (outcome.status === "stopped")
        view.say(screen ? `${outcome.message}\nSay what to do next, or /continue.` : outcome.message);
      process.exitCode = outcome.status === "stopped" && outcome.reason !== "aborted" ? EXIT.paused : EXIT.done;
      if (!screen) view.say(summary());
    },
  };
  const send = (message: string): Promise<void> => session.turn((options) => chat.send(message, options));
  const act = async (line: string): Promise<void> => {
    const called = commandIn(line);
    // Piped text may come from anywhere, so only a line typed at the screen runs with the user's rights.
    const command = screen && shellCommandIn(line);
    if (called) await called.command.act(session, called.argument);
    else if (command) await interruptible((options) => chat.shell(command, options));
    else await send(line);
  };

  for (let line: string | undefined = opening, handle = send; line !== undefined; line = await view.read()) {
    const text = line;
    if (text) {
      screen?.show({ type: "user", text });
      await attempt(() => handle(text));
    }
    handle = act;
  }
}

export async function chat(words: string[], { plan, resume, ...flags }: ChatFlags): Promise<void> {
  const options = await harnessOptions(flags);
  let view: Frontend | undefined;
  let contextTokens = 0;
  const allow: ChatOptions["confirm"] = async (question, about) => {
    if (!about) return confirm(question);
    const answer = await ask(question, "y to allow, n to refuse, or say what to do instead", about.signal);
    if (answer && yesOrNo(answer) === undefined) chat.steer(answer);
    return yesOrNo(answer) ?? false;
  };
  const chat: Chat = await createChat({
    ...options,
    resume,
    mode: plan ? "plan" : undefined,
    confirm: allow,
    onEvent(event): void {
      if (event.type === "response") contextTokens = event.contextTokens;
      if (view) view.show(event);
      else if (event.type === "note") say(event.text);
    },
  });
  const screen = hasScreen() ? await openScreen(chat, options.root) : undefined;
  view = screen ?? new PlainChat();
  if (screen) for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => screen.leave());
  view.say(`Chat ${chat.id}. /help lists what you can do.`);
  screen?.showHistory(chat.history());

  const summary = (): string => {
    const { requests, cost } = chat.usage();
    return `[context ${count(contextTokens)} | ${requests} requests | cost ${dollars(cost)}]`;
  };
  const run: ChatSession["run"] = (task) =>
    watchRun(startRun, { ...options, ...chat.runOptions, ...task, includeDirty: true }, screen).finally(() => {
      if (screen) Object.assign(screen.status, { usage: chat.usage(), contextTokens });
    });
  try {
    await converse({ chat, view, screen, run }, summary, words.join(" ").trim());
    const { requests, cost } = chat.usage();
    if (screen && requests > 0) say(`Cost: ${dollars(cost)}. Go on with "devflow chat --resume ${chat.id}".`);
  } finally {
    await view.close();
    await chat.close();
  }
}
