import type { Message } from "./model.js";

/** A message as plain text, without its reasoning. */
export function renderMessage({ role, content }: Message): string {
  const parts = content.flatMap((part) => {
    if (part.type === "text") return `[${role}]\n${part.text}`;
    if (part.type === "file") return "[image]";
    if (part.type === "tool-call") return `[call ${part.toolName}] ${JSON.stringify(part.input)}`;
    if (part.type !== "tool-result" || !("value" in part.output)) return [];
    return `[${part.output.type === "error-text" ? "error from" : "result of"} ${part.toolName}]\n${part.output.value}`;
  });
  return parts.join("\n");
}

export function renderMessages(messages: Message[]): string {
  return messages.map(renderMessage).join("\n\n");
}
