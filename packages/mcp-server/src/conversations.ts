import type { Tool } from "@devflow/core/tool";

/** An agent that is forgotten only has to read a place again before it names it by line. */
const MAX_KEPT = 32;

/** The tools of each conversation, for those that were used last. */
export class Conversations {
  readonly #kept = new Map<string, { tools: Tool[]; turn: string | undefined }>();
  readonly #equip: () => Tool[];

  constructor(equip: () => Tool[]) {
    this.#equip = equip;
  }

  toolsOf({ conversation, turn }: { conversation: string; turn?: string | undefined }): Tool[] {
    const known = this.#kept.get(conversation);
    const tools = known?.tools ?? this.#equip();
    if (known && known.turn !== turn) for (const tool of tools) tool.onConversationStart?.();
    this.#kept.delete(conversation);
    this.#kept.set(conversation, { tools, turn });
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#kept.delete(oldest);
    return tools;
  }
}
