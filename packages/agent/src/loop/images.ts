import type { Message, ModelError } from "../model/model.js";

/** About what providers count for a screenshot, once they have scaled it down. */
export const IMAGE_TOKENS = 1600;

const NOT_SHOWN = { type: "text" as const, text: "[An image was here, but you cannot be shown it.]" };
/** Servers that take only text either name images, or complain that a message is not a string. */
const NAMES_IMAGES = /\bimages?(\b|_)|\bvision\b|multi-?modal|(must be|expected|valid) (a )?string/i;

export const hasImages = (messages: Message[]): boolean =>
  messages.some(({ role, content }) => role === "user" && content.some((part) => part.type === "file"));

export const isAboutImages = ({ kind, message }: ModelError): boolean =>
  ["refused", "busy", "overflow"].includes(kind) && NAMES_IMAGES.test(message);

/** Images that the model has already answered are in its cache, so they go only if there are no newer ones to blame. */
export function withoutRefusedImages(messages: Message[]): Message[] {
  const unanswered = messages.findLastIndex(({ role }) => role === "assistant") + 1;
  const from = hasImages(messages.slice(unanswered)) ? unanswered : 0;
  return messages.map((message, at) =>
    at < from || message.role !== "user"
      ? message
      : { ...message, content: message.content.map((part) => (part.type === "file" ? NOT_SHOWN : part)) },
  );
}
