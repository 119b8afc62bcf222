// Servers that speak Chat Completions stray from it in small ways, each of which makes an SDK throw a good reply away.
import { EventSourceParserStream } from "eventsource-parser/stream";

interface Delta {
  tool_calls?: { index?: number; function?: { arguments?: unknown } }[] | null;
}

interface Chunk {
  error?: unknown;
  usage?: unknown;
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; usage?: unknown }[] | null;
}

function mend(chunk: Chunk): Chunk {
  if (chunk.error) return chunk;
  const choices = (chunk.choices ?? []).map(({ message, delta, ...choice }) => {
    for (const call of (delta ?? message)?.tool_calls ?? []) {
      call.function ??= {};
      const given = call.function.arguments;
      if (typeof given === "object" && given !== null) call.function.arguments = JSON.stringify(given);
    }
    const whole = message && { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) };
    return { ...choice, delta: delta ?? whole, finish_reason: choice.finish_reason || null };
  });
  return { ...chunk, error: undefined, choices, usage: chunk.usage ?? choices[0]?.usage };
}

const event = (chunk: Chunk): string => `data: ${JSON.stringify(chunk)}\n\n`;

function mendEvents(): TransformStream<{ data: string }, string> {
  let hasEnded = false;
  return new TransformStream({
    transform({ data }, controller): void {
      if (!data.trim()) return;
      if (data.trim() === "[DONE]") {
        // A stream that reaches its end mark is whole, even if it never named a reason or stays open.
        if (!hasEnded) controller.enqueue(event({ choices: [{ delta: {}, finish_reason: "stop" }] }));
        controller.terminate();
        return;
      }
      const chunk = mend(JSON.parse(data));
      hasEnded ||= Boolean(chunk.error || chunk.choices?.[0]?.finish_reason);
      controller.enqueue(event(chunk));
    },
    flush(): void {
      if (!hasEnded) throw new Error("the reply ended before it was complete");
    },
  });
}

/** A `fetch` whose replies are streams in OpenAI's own form, also from a server that sends one whole reply. */
export function withMendedReplies(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    const type = response.headers.get("content-type") ?? "";
    if (!response.ok || !response.body || type.includes("html")) return response;
    const text = await (type.includes("application/json") ? response.text() : undefined);
    const events = text?.trimStart().startsWith("{") ? `${event(JSON.parse(text))}data: [DONE]\n\n` : text;
    const body = (events === undefined ? response.body : new Blob([events]).stream())
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeThrough(mendEvents())
      .pipeThrough(new TextEncoderStream());
    return new Response(body, response);
  };
}
