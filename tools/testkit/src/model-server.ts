import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { anthropic } from "./wire/anthropic.js";
import { chat } from "./wire/chat.js";
import type { Answer, FormatName, Json, Prompt, ReplyUsage, ScriptedCall } from "./wire/format.js";
import { PromptCache } from "./wire/prompt-cache.js";
import { responses } from "./wire/responses.js";

export interface ModelRequest extends Prompt {
  format: FormatName;
  headers: IncomingHttpHeaders;
  raw: string;
  body: Json;
  /** What the server charged, once it has answered. */
  usage?: ReplyUsage;
}

export interface Reply {
  /** With an error `status`, the error's message. */
  text?: string;
  /** Sent as the format's signed or encrypted reasoning block. */
  reasoning?: string;
  calls?: ScriptedCall[];
  /** Ends as a reply that hit the output limit does. */
  cutOff?: boolean;
  status?: number;
  headers?: Record<string, string>;
  /** Breaks the connection in the middle of the reply. */
  drop?: boolean;
  /** Replaces the simulated counts. */
  usage?: Partial<ReplyUsage>;
}

export interface ModelServer {
  /** `http://127.0.0.1:PORT`. Any path prefix works, so add `/v1` where a client expects it. */
  url: string;
  port: number;
  requests: ModelRequest[];
  close(): Promise<void>;
}

const FORMATS = [anthropic, responses, chat];

function sendJson(response: ServerResponse, status: number, value: object, headers?: Reply["headers"]): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

function sendError(response: ServerResponse, status: number, message: string, headers?: Reply["headers"]): void {
  const type = status === 429 ? "rate_limit_error" : status < 500 ? "invalid_request_error" : "api_error";
  sendJson(response, status, { type: "error", error: { type, message } }, headers);
}

function toAnswer(reply: Reply, id: string, input: Omit<ReplyUsage, "output">): Answer {
  const { text = "", reasoning, cutOff = false } = reply;
  const calls = (reply.calls ?? []).map((call, index) => ({
    ...call,
    id: `call_${id}_${index}`,
    arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
  }));
  const output = Math.ceil(JSON.stringify([text, reasoning, reply.calls]).length / 4);
  return { id, text, reasoning, calls, cutOff, usage: { ...input, output, ...reply.usage } };
}

/** A scripted model on loopback. The path picks the format: Anthropic Messages, OpenAI Responses or OpenAI Chat. */
export async function startModelServer(
  script: (request: ModelRequest) => Reply | Promise<Reply>,
): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const cache = new PromptCache();

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await readAll(incoming);
    const { pathname } = new URL(incoming.url ?? "", "http://localhost");
    const format = FORMATS.find(({ path }) => path.test(pathname));
    if (!format || incoming.method !== "POST") return sendError(response, 404, `Nothing is served at ${pathname}.`);

    const body = JSON.parse(raw);
    const request: ModelRequest = { format: format.name, headers: incoming.headers, raw, body, ...format.read(body) };
    const id = String(requests.push(request));
    const reply = await script(request);
    if (reply.status && reply.status !== 200) {
      return sendError(response, reply.status, reply.text ?? "Scripted failure", reply.headers);
    }

    const answer = toAnswer(reply, id, cache.charge(format.blocks(body), format === anthropic));
    request.usage = answer.usage;
    const chunks = body.stream ? format.stream(answer, body) : [JSON.stringify(format.whole(answer, body))];
    response.writeHead(200, {
      "content-type": body.stream ? "text/event-stream" : "application/json",
      ...reply.headers,
    });
    const bytes = chunks.join("");
    if (reply.drop) response.write(bytes.slice(0, bytes.length / 2), () => response.destroy());
    else response.end(bytes);
  }

  const server = createServer((incoming, response) => {
    // 400, so that clients report a broken script at once and do not retry it.
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendError(response, 400, `The model script failed: ${String(error)}`);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    requests,
    async close(): Promise<void> {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
