import { startModelServer } from "@devflow/testkit/model-server";
import { scratchRepo } from "@devflow/testkit/scratch";

export const SESSION = "0a1b2c3d-1111-4222-8333-444455556666";

/** A Claude Code transcript that reads `file` and then talks on. */
export function transcript(file = "/repo/big.ts", model = "claude-opus-4-5") {
  const response = (at, block) => ({
    type: "assistant",
    timestamp: new Date(1.8e12 + at * 1000).toISOString(),
    message: {
      id: `msg_${file}_${at}`,
      model,
      content: [block],
      usage: {
        cache_creation_input_tokens: at ? 1000 : 30_000,
        cache_read_input_tokens: at ? 29_000 + at * 1000 : 0,
        output_tokens: 50,
      },
    },
  });
  const lines = [
    response(0, { type: "tool_use", id: "c", name: "Read", input: { file_path: file } }),
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "c", content: "x".repeat(3200) }] } },
    response(1, { type: "text", text: "Hm." }),
    response(2, { type: "text", text: "Done." }),
  ];
  return lines.map((line) => JSON.stringify(line)).join("\n");
}

export const greetingRepo = (config = {}) =>
  scratchRepo({
    "greeting.txt": "hello\n",
    "notes.txt": "a long line of notes that nobody needs\n".repeat(150),
    "devflow.config.json": JSON.stringify(config),
    "package.json": '{"scripts":{"test":"test -s notes.txt"}}',
  });

/** A Solo agent that reads the same file twice, writes `word`, and hands off. */
export async function soloModel(word, summary = "Changed the greeting.") {
  const read = { name: "read", arguments: { targets: ["notes.txt"] } };
  const edit = {
    name: "replace_batch",
    arguments: { replacements: [{ file_path: "greeting.txt", old_str: "hello", new_str: word }] },
  };
  const script = [read, read, edit, { name: "handoff", arguments: { outcome: "done", summary, same_behaviour: true } }];
  let step = 0;
  const server = await startModelServer(({ messages, system }) => {
    if (messages.at(-1).text.includes("Write a handoff so that")) return { text: "Summary: read the notes." };
    const verdict = /Code Reviewer/.test(system) ? "approved" : /Test Engineer/.test(system) && "passed";
    const judgement = { outcome: verdict, summary: "Fine.", evidence: ["none: it is text"] };
    if (verdict) return { calls: [{ name: "handoff", arguments: judgement }] };
    return { calls: [script[step++ % script.length]] };
  });
  const options = [
    "--model",
    "anthropic/claude-opus-4-5",
    "--base-url",
    `${server.url}/v1`,
    "--size",
    "small",
    "--no-sandbox",
    "--max-tokens",
    "100000",
  ];
  return { server, options, env: { ANTHROPIC_API_KEY: "dummy" } };
}
