// A chat's events, as an editor shows them.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { PlanEntry, SessionUpdate, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";
import type { FileDiff, HistoryItem, Progress } from "@devflow/harness";
import { parsePatch } from "diff";

const KINDS: Record<string, ToolKind> = {
  read: "read",
  recall: "read",
  search: "search",
  explore: "search",
  replace_batch: "edit",
  write_file: "edit",
  shell: "execute",
  request_command: "execute",
};

export const saying = (text: string): SessionUpdate => ({
  sessionUpdate: "agent_message_chunk",
  content: { type: "text", text },
});

/** Editors render Markdown, where an image in a command's output would be fetched. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${stripVTControlCharacters(text).trimEnd()}\n${fence}`;
}

export const noting = (text: string): SessionUpdate => saying(`\n\n${fenced(text)}\n\n`);

export const textContent = (text: string): ToolCallContent => ({
  type: "content",
  content: { type: "text", text: fenced(text) },
});

/** A reply's numbered steps. */
export function planOf(reply: string): PlanEntry[] {
  return [...reply.matchAll(/^\d+[.)] +(.+)/gm)].map(([, content = ""]) => ({
    content,
    priority: "medium",
    status: "pending",
  }));
}

function titleOf(name: string, input: unknown): string {
  const { command, file_path, replacements, targets, queries, question } = (input ?? {}) as Record<string, unknown>;
  if (typeof command === "string") return command;
  const edited = Array.isArray(replacements) ? replacements.map((entry) => entry?.file_path) : [];
  const subjects = [file_path, edited, targets, queries, question].flat().filter((each) => typeof each === "string");
  return `${KINDS[name] === "edit" ? "edit" : name} ${[...new Set(subjects)].join(", ")}`.trim();
}

export class Updates {
  readonly #root: string;
  /** Some servers reuse a call's id in every reply, and an editor needs one for the whole session. */
  readonly #calls = new Map<string, { toolCallId: string; content: ToolCallContent[] }>();

  constructor(root: string) {
    this.#root = root;
  }

  toolCallId(id = ""): string {
    return this.#calls.get(id)?.toolCallId ?? randomUUID();
  }

  of(event: Progress | HistoryItem): SessionUpdate | undefined {
    switch (event.type) {
      case "user":
        return { sessionUpdate: "user_message_chunk", content: { type: "text", text: event.text } };
      case "text":
        return saying(event.text);
      case "note":
        return noting(event.text);
      case "retry":
        return noting(`${event.message} Trying again.`);
      case "tool-call": {
        const { id, name, input } = event;
        const toolCallId = randomUUID();
        this.#calls.set(id, { toolCallId, content: [] });
        const call = { toolCallId, title: titleOf(name, input), kind: KINDS[name] ?? "other", rawInput: input };
        return { sessionUpdate: "tool_call", ...call, status: "in_progress" };
      }
      case "edit":
        return {
          ...this.#add(
            event.id,
            event.files.flatMap((file) => this.#diffs(file)),
          ),
          locations: event.files.map((file) => ({ path: path.join(this.#root, file.path) })),
        };
      case "command-result":
        return this.#add(event.id, [textContent(`${event.output.trimEnd()}\n[exit ${event.exitCode}]`.trimStart())]);
      case "tool-result": {
        const isShown = !event.isError && this.#calls.get(event.id)?.content.length;
        const update = this.#add(event.id, isShown ? [] : [textContent(event.text)]);
        this.#calls.delete(event.id);
        return { ...update, status: event.isError ? "failed" : "completed" };
      }
      default:
        return undefined;
    }
  }

  /** An update replaces a call's content, so each holds all of it. */
  #add(id: string | undefined, more: ToolCallContent[]): Extract<SessionUpdate, { sessionUpdate: "tool_call_update" }> {
    const content = this.#calls.get(id ?? "")?.content ?? [];
    content.push(...more);
    return { sessionUpdate: "tool_call_update", toolCallId: this.toolCallId(id), content: [...content] };
  }

  #diffs({ path: name, from, status, diff }: FileDiff): ToolCallContent[] {
    const moved = from || !diff ? [textContent(`${status}: ${from ? `${from} -> ` : ""}${name}`)] : [];
    const hunks = parsePatch(diff).flatMap((patch) => patch.hunks);
    const side = (lines: string[], sign: string): string =>
      lines
        .flatMap((line, at) =>
          line[0] === " " || line[0] === sign ? line.slice(1) + (lines[at + 1]?.[0] === "\\" ? "" : "\n") : [],
        )
        .join("");
    const file = path.join(this.#root, name);
    return [
      ...moved,
      ...hunks.map(({ lines }): ToolCallContent => {
        return {
          type: "diff",
          path: file,
          oldText: status === "added" ? null : side(lines, "-"),
          newText: side(lines, "+"),
        };
      }),
    ];
  }
}
