import { startModelServer } from "@devflow/testkit/model-server";
import { onTestFinished } from "vitest";
import { createChat } from "../src/index.js";

/** One pixel. */
export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
export const look = (...targets) => ({ name: "read", arguments: { targets } });

/** A chat whose model plays `replies`, which may be functions, and then says "Done.". `turn` gives its calls' results. */
export async function chatIn(root, options = {}) {
  const [replies, events, questions, answers] = [[], [], [], []];
  const server = await startModelServer((request) => {
    const reply = replies.shift() ?? { text: "Done." };
    return typeof reply === "function" ? reply(request) : reply;
  });
  const given = {
    root,
    model: "openai-compatible/m",
    baseUrl: `${server.url}/v1`,
    env: { ANTHROPIC_API_KEY: "dummy-key-1", OPENAI_API_KEY: "dummy-key-2" },
    sandbox: false,
    onEvent: (event) => events.push(event),
    async confirm(question, about) {
      questions.push({ question, ...about });
      return answers.shift() ?? false;
    },
    ...options,
  };
  const chat = await createChat(given);
  onTestFinished(() => chat.close().then(server.close));
  const eventsOf = (type) => events.filter((event) => event.type === type);
  async function turn(...calls) {
    events.length = 0;
    replies.push(...calls.map((call) => ({ calls: [call] })));
    await chat.send("Go on");
    return eventsOf("tool-result");
  }
  const lastSent = () => server.requests.at(-1).messages.at(-1).text;
  return { chat, given, server, replies, questions, answers, eventsOf, turn, lastSent };
}
