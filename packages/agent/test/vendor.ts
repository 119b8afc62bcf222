// A loopback server that answers with a vendor's own bytes.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { onTestFinished } from "vitest";
import { resolveModel } from "../src/index.js";
import { setUp } from "./setup.js";

export const sse =
  (...events) =>
  (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(events.map((data) => `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`).join(""));

export const whole = (status, body) => (response) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

export const failure = (status, message) => whole(status, { error: { message, type: "error" } });

const USAGE = { prompt_tokens: 500, completion_tokens: 20, total_tokens: 520 };

/** A Chat Completions reply that calls one tool. */
export const chat = (
  name,
  { delta = {}, args = '{"summary":"ok"}', finish = "tool_calls", usage = {}, before = [] } = {},
) =>
  sse(
    ...before.map((piece) => ({ choices: [{ index: 0, delta: piece }] })),
    {
      choices: [
        {
          index: 0,
          delta: {
            ...delta,
            tool_calls: [{ index: 0, id: "c1", type: "function", function: { name, arguments: args } }],
          },
        },
      ],
    },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }] },
    { choices: [], usage: { ...USAGE, ...usage } },
    "[DONE]",
  );

export const claudeEvents = (name, delta = { stop_reason: "tool_use" }) => [
  { type: "message_start", message: { id: "m", usage: { input_tokens: 100, cache_read_input_tokens: 400 } } },
  { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: "c1", name } },
  { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json: '{"summary":"ok"}' } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta, usage: { output_tokens: 20 } },
  { type: "message_stop" },
];

export const gemini = (name, usage = {}) =>
  sse({
    candidates: [
      {
        content: {
          role: "model",
          parts: [{ functionCall: { name, args: { summary: "ok" } }, thoughtSignature: "c2ln" }],
        },
        finishReason: "STOP",
      },
    ],
    usageMetadata: {
      promptTokenCount: 500,
      cachedContentTokenCount: 400,
      candidatesTokenCount: 20,
      thoughtsTokenCount: 80,
      ...usage,
    },
  });

const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");

/** AWS's binary event stream, from `[type, payload]` pairs. */
export const awsEvents = (events) => (response) => {
  const frames = events.map(([type, payload]) => {
    const fields = Object.entries({ ":message-type": "event", ":event-type": type });
    const headers = Buffer.concat(
      fields.map(([name, value]) =>
        Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]),
      ),
    );
    const body = Buffer.from(JSON.stringify(payload));
    const sizes = Buffer.concat([uint32(16 + headers.length + body.length), uint32(headers.length)]);
    const frame = Buffer.concat([sizes, uint32(crc32(sizes)), headers, body]);
    return Buffer.concat([frame, uint32(crc32(frame))]);
  });
  response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" }).end(Buffer.concat(frames));
};

/** Runs an agent on `model` against these answers. The last one repeats. */
export async function against(model, answers, { env = {}, path = "", agent: options = {}, ...more } = {}) {
  const sent = [];
  const server = createServer(async (request, response) => {
    sent.push({ url: request.url, headers: request.headers, body: await json(request) });
    (answers[sent.length - 1] ?? answers.at(-1))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}${path}`;
  const rig = await setUp([], { model: resolveModel({ model, baseUrl, env, ...more }), ...options });
  const outcome = await rig.agent.send("Do it.");
  return { ...rig, outcome, sent, first: rig.ledger.entries()[0] };
}
