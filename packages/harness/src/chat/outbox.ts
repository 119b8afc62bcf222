import type { Inbox, UserMessage } from "@devflow/agent";
import { joinSections } from "../state/sections.js";
import type { Attach } from "../tools/attachments.js";
import { checkedImages } from "../tools/images.js";
import { type ChatMode, MODE_NEWS } from "./plan-mode.js";

interface Sources {
  attach: Attach;
  readMentions(text: string): Promise<string>;
  mode(): ChatMode;
}

/** All that is still to reach a chat's model. The agent takes it for its inbox. */
export class Outbox implements Inbox {
  /** What the user wrote during a turn. */
  readonly unread: string[] = [];
  /** Goes along with the next message. */
  readonly news: string[] = [];
  /** The mode that the conversation believes in, if that is known. */
  #toldMode: ChatMode | undefined;
  readonly #sources: Sources;

  constructor(sources: Sources, toldMode: ChatMode | undefined) {
    this.#sources = sources;
    this.#toldMode = toldMode;
  }

  hasUnread(): boolean {
    return this.unread.length > 0;
  }

  async deliver(receive: (message: UserMessage) => void, signal: AbortSignal): Promise<void> {
    while (this.hasUnread()) receive(await this.compose({ text: this.unread.shift() ?? "" }, signal));
  }

  /** The message with what it names, and with the news. */
  async compose({ text, context, images = [] }: UserMessage, signal: AbortSignal): Promise<UserMessage> {
    const given = checkedImages(images);
    const [brought, mentioned] = await Promise.all([
      this.#sources.attach(text, signal),
      this.#sources.readMentions(text),
    ]);
    return {
      text,
      context:
        joinSections([...this.news.splice(0), context, mentioned, brought.context, this.modeNews()]) || undefined,
      images: [...given, ...(brought.images ?? [])],
    };
  }

  modeNews(): string | undefined {
    const [told, mode] = [this.#toldMode, this.#sources.mode()];
    this.#toldMode = mode;
    return told === mode ? undefined : MODE_NEWS[mode];
  }

  /** For a fresh conversation. */
  clear(): void {
    this.unread.length = 0;
    this.news.length = 0;
    this.#toldMode = "edit";
  }
}
