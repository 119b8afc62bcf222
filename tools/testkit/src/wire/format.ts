export type FormatName = "anthropic" | "responses" | "chat";

/** A parsed request body. Tests look anywhere inside it, so it is left untyped. */
// biome-ignore lint/suspicious/noExplicitAny: three vendors' JSON, read loosely
export type Json = any;

export interface Message {
  /** Every tool result is a message of its own. */
  role: "system" | "user" | "assistant" | "tool";
  text: string;
}

export interface Prompt {
  system: string;
  /** A Responses tool in a namespace is listed as `namespace__name`. */
  tools: string[];
  messages: Message[];
  /** The assistant's replies so far. */
  turn: number;
}

export interface ScriptedCall {
  name: string;
  /** A string goes on the wire as it is, so it may be malformed. */
  arguments: object | string;
  /** Responses only. Taken from the request's tools when `name` is written as `namespace__name`. */
  namespace?: string;
  /** Responses only: a `custom_tool_call`, whose input is free text. Taken from the request's tools if they say so. */
  custom?: boolean;
}

export interface ReplyUsage {
  uncached: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What a format turns into bytes. */
export interface Answer {
  /** Unique within a server. */
  id: string;
  text: string;
  reasoning: string | undefined;
  calls: (Omit<ScriptedCall, "arguments"> & { id: string; arguments: string })[];
  cutOff: boolean;
  usage: ReplyUsage;
}

export interface WireFormat {
  name: FormatName;
  path: RegExp;
  read(body: Json): Prompt;
  /** The prompt's blocks in the order in which the vendor caches them. */
  blocks(body: Json): Json[];
  whole(answer: Answer, body: Json): object;
  /** Server-sent events, each with its closing blank line. */
  stream(answer: Answer, body: Json): string[];
}

export function textOf(content: Json): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((part) => part.text ?? []).join("\n");
}

export function namedEvent(data: { type: string }): string {
  return `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
}
