import type { Outcome } from "@devflow/agent";
import { messageOf } from "@devflow/core/errors";
import { createChat } from "@devflow/harness";
import type { RunOptions } from "@devflow/harness/runs";
import { EXIT } from "../../cli/output.js";
import { ChatConsole } from "../../ui/chat-console.js";
import { count, dollars } from "../../ui/format.js";
import { confirm } from "../../ui/terminal.js";
import { harnessOptions } from "./options.js";

const HELP = "/undo takes back the last turn, /continue goes on after a stop, /exit leaves. Ctrl-C interrupts.";

export async function chat(flags: RunOptions & { resume?: string | true }): Promise<void> {
  let turn: AbortController | undefined;
  let contextTokens = 0;
  const session = await createChat({
    ...(await harnessOptions(flags)),
    confirm: (question) => (turn ? screen.confirm(question, turn.signal) : confirm(question)),
    onEvent(event): void {
      if (event.type === "response") contextTokens = event.contextTokens;
      screen.show(event);
    },
  });
  const screen: ChatConsole = new ChatConsole(() => (turn ? turn.abort() : screen.close()));
  const take = async (work: (options: { signal: AbortSignal }) => Promise<Outcome>): Promise<void> => {
    turn = new AbortController();
    const outcome = await work({ signal: turn.signal }).finally(() => {
      turn = undefined;
    });
    const { requests, cost } = session.usage();
    if (outcome.status === "stopped") screen.say(outcome.message);
    process.exitCode = outcome.status === "stopped" && outcome.reason !== "aborted" ? EXIT.paused : EXIT.done;
    screen.say(`[context ${count(contextTokens)} | ${requests} requests | cost ${dollars(cost)}]`);
  };

  screen.say(`Chat ${session.id}. ${HELP}`);
  for (;;) {
    const message = (await screen.read("> "))?.trim();
    if (message === undefined || message === "/exit") break;
    try {
      if (message === "/undo") screen.say(`Undone: ${(await session.undo()).join(", ") || "nothing"}`);
      else if (message === "/continue") await take(session.resume);
      else if (/^\/\w+$/.test(message)) screen.say(HELP);
      else if (message) await take((options) => session.send(message, options));
    } catch (error) {
      screen.say(messageOf(error));
    }
  }
  screen.close();
  await session.close();
}
