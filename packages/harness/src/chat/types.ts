import type { Outcome, UserMessage } from "@devflow/agent";
import type { HarnessOptions } from "../engine/setup.js";
import type { FileDiff } from "../state/progress.js";
import type { RunOptions } from "../state/types.js";
import type { UsageView } from "../state/view.js";
import type { ChatMode } from "./plan-mode.js";
import type { HistoryItem } from "./stored.js";

export interface ChatOptions extends HarnessOptions {
  /** A chat's id or the end of one, or true for the latest. */
  resume?: string | true;
  /** Default: `edit`, or the mode that a resumed chat was in. */
  mode?: ChatMode;
}

interface Interruptible {
  signal?: AbortSignal;
}

export interface Chat {
  readonly id: string;
  readonly mode: ChatMode;
  /** `PROVIDER/NAME`. */
  readonly model: string;
  /** The model, address and limits that it works with now, for `startRun`. */
  readonly runOptions: RunOptions;
  /**
   * One turn. The reply streams through `onEvent`, and aborting the signal interrupts it. The `@files`, images and
   * pages that `message` names go along. `context` is material that is not the user's own words.
   */
  send(message: string, options?: Interruptible & Omit<UserMessage, "text">): Promise<Outcome>;
  /** Reaches the model before its next write. False if no turn is under way, and then nothing is kept. */
  steer(text: string): boolean;
  /** Takes back what an interrupted turn never read. Otherwise the next turn reads it. */
  unheard(): string[];
  /** Goes on with a turn that was stopped. */
  resume(options?: Interruptible): Promise<Outcome>;
  /** Takes back the last turn that changed files, and returns their names. Files edited since are kept, with a note. */
  undo(): Promise<string[]>;
  /** Holds from the next tool call on. */
  setMode(mode: ChatMode): void;
  /** If it throws, the model stays. */
  setModel(model: string): Promise<void>;
  /** Starts a fresh conversation. Cost, `diff` and `undo` go on. */
  clear(): Promise<void>;
  /** The user's own command, outside the sandbox. The model sees its output with the next message. */
  shell(command: string, options?: Interruptible): Promise<{ exitCode: number; output: string }>;
  /** All that the chat has changed, less what was undone. */
  diff(): Promise<FileDiff[]>;
  /** The conversation's latest task, as options for `startRun`. */
  task(extra?: string): { requirement: string; ownWords: string };
  /** What `@` can name. */
  files(): Promise<string[]>;
  /** Since the last `clear`, with the diffs and outputs of the model's calls. */
  history(): HistoryItem[];
  usage(): UsageView;
  /** Interrupts a turn that is under way, and ends background commands. */
  close(): Promise<void>;
}
