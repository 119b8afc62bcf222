import type {
  JSONSchema7,
  LanguageModelV3Message,
  LanguageModelV3ReasoningPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
} from "@ai-sdk/provider";
import type { ModelProfile } from "@devflow/ledger/policy";
import type { Usage } from "@devflow/ledger/usage";

export type Message = Exclude<LanguageModelV3Message, { role: "system" }>;

export interface CallPart extends LanguageModelV3ToolCallPart {
  /** Why the arguments could not be read. `input` is then empty, as providers accept only objects back. */
  malformed?: string;
}

export type ReplyPart = LanguageModelV3TextPart | LanguageModelV3ReasoningPart | CallPart;

export interface ToolSpec {
  name: string;
  description: string;
  schema: JSONSchema7;
}

export interface ModelRequest {
  /** Names the conversation, as the ledger does. */
  conversation: string;
  system: string;
  tools: ToolSpec[];
  messages: Message[];
  /** Indexes of the messages that end a prefix worth caching. */
  breakpoints: number[];
  maxOutputTokens?: number;
  signal?: AbortSignal;
  /** Takes each streamed piece of the reply's text. */
  onText(text: string): void;
  /** Takes something that the user should know. */
  onNote?(text: string): void;
}

export interface ModelReply {
  content: ReplyPart[];
  /** Estimated when the model does not say. */
  usage?: Usage;
  /** Dollars, when the provider says. */
  cost?: number;
  tier?: "flex";
  /** The output limit ended the reply. */
  cutOff?: boolean;
}

export interface Model {
  /** `provider/name`, as the ledger records it. */
  id: string;
  profile: ModelProfile;
  /** `id` and `profile` are placeholders until the first reply tells which model answers. */
  provisional?: boolean;
  /** Its replies are expected to state their cost, so a cap needs no listed price. */
  reportsCost?: boolean;
  /** It keeps nothing between requests, so one may be sent again to keep the provider's cache warm. */
  stateless?: boolean;
  /** Images may be sent to it. If it refuses them after all, the request is made again without. */
  takesImages?: boolean;
  /** One request, with no retries. Fails with a `ModelError`. */
  reply(request: ModelRequest): Promise<ModelReply>;
  /** The conversation has ended, or waits for its caller. A model that holds something for it may let go. */
  rest?(conversation: string): void;
}

/** `overflow` forces a rollover, `refused` stops the agent, and the others are retried. `limited` is a rate limit. */
export type FailureKind = "busy" | "limited" | "stalled" | "unreachable" | "overflow" | "refused";

interface ModelErrorDetails {
  retryAfterMs?: number;
  /** A reply that broke off or cannot be used, and is billed all the same. */
  wasted?: ModelReply;
}

export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly kind: FailureKind;
  readonly details: ModelErrorDetails;

  constructor(kind: FailureKind, message: string, details: ModelErrorDetails = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}

export function textOf(content: ReplyPart[]): string {
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

export function callsOf(content: ReplyPart[]): CallPart[] {
  return content.filter((part) => part.type === "tool-call");
}
