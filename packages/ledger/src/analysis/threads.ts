import type { TranscriptEvent } from "../transcripts/readers/types.js";
import type { RoundBuilder } from "./round-builder.js";

type ThreadEvent = TranscriptEvent & { type: "thread" };

/** No line says that a subagent has ended, so past this many the one that has been silent longest is taken to have. */
const MAX_OPEN = 64;
const ONLY_THREAD: ThreadEvent = { type: "thread", id: "", subagent: false };

/** Hands each event of a file to the conversation that it belongs to. */
export class Threads {
  readonly #create: (thread: ThreadEvent) => RoundBuilder;
  /** In the order of their last events. */
  readonly #open = new Map<string, RoundBuilder>();
  #current: RoundBuilder | undefined;

  constructor(create: (thread: ThreadEvent) => RoundBuilder) {
    this.#create = create;
  }

  add(event: TranscriptEvent): void {
    if (event.type === "thread") this.#switchTo(event);
    else (this.#current ?? this.#switchTo(ONLY_THREAD)).add(event);
  }

  end(): void {
    for (const builder of this.#open.values()) builder.end();
  }

  #switchTo(thread: ThreadEvent): RoundBuilder {
    const builder = this.#open.get(thread.id) ?? this.#create(thread);
    if (builder === this.#current) return builder;
    this.#current = builder;
    this.#open.delete(thread.id);
    this.#open.set(thread.id, builder);
    for (const [id, silent] of this.#open) {
      if (this.#open.size <= MAX_OPEN) break;
      if (id === ONLY_THREAD.id) continue;
      silent.end();
      this.#open.delete(id);
    }
    return builder;
  }
}
