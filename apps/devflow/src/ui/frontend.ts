import type { Progress } from "@devflow/harness/runs";
import type { Dialogue } from "./terminal.js";

/** What the keyboard can do to work that is under way. */
export interface Controls {
  interrupt(): void;
  /** For a Ctrl-C when the work has been interrupted and still goes on. */
  force?(): void;
  /** Takes a line typed meanwhile. A line that it leaves waits until the work has ended. */
  take?(line: string): "steering" | "done" | undefined;
}

/** Where a chat takes place: the screen, or plain lines. */
export interface Frontend extends Dialogue {
  show(event: Progress): void;
  showPatch(patch: string): void;
  /** The next message, or undefined once the user has left. */
  read(): Promise<string | undefined>;
  during<Result>(controls: Controls, work: () => Promise<Result>): Promise<Result>;
  /** Interrupts the work, and ends the input. */
  leave(): void;
  close(): Promise<void>;
}
