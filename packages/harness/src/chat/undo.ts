// Takes back a chat's turn, and says what stays as it is.
import { inputError } from "@devflow/core/errors";
import type { Checkpoints } from "@devflow/workspace";
import type { Confirm } from "../state/consent.js";
import { undoNotes } from "../state/undoable.js";

const MOST_NAMED = 20;

export class Undoing {
  readonly #checkpoints: Pick<Checkpoints, "beginTurn" | "undo">;
  readonly #note: (text: string) => void;
  readonly #confirm: Confirm;
  #turn = 0;
  #changedIn = 0;
  #lost = { turn: 0, names: [] as string[] };

  constructor(checkpoints: Pick<Checkpoints, "beginTurn" | "undo">, note: (text: string) => void, confirm: Confirm) {
    this.#confirm = confirm;
    this.#checkpoints = checkpoints;
    this.#note = note;
  }

  beginTurn(): void {
    this.#turn++;
    this.#checkpoints.beginTurn();
  }

  noteChange(): void {
    this.#changedIn = this.#turn;
  }

  /** For what the user has let a command destroy, although no checkpoint holds it. */
  noteLoss(named: string): void {
    this.#lost = { turn: this.#turn, names: [...new Set([...this.#lost.names, named])] };
  }

  /** Returns the restored files. */
  async undo(): Promise<string[]> {
    const lost = this.#lost.names.splice(0).join(", ");
    const loss = `Undo cannot bring back what you let a command destroy: ${lost}.`;
    // The checkpoints would pass over that turn, and take back one that the user does not mean.
    if (lost && this.#lost.turn > this.#changedIn)
      throw inputError("nothing-to-undo", `${loss} That turn changed nothing else. Undo again for the one before it.`);
    const undone = await this.#checkpoints.undo((names) => {
      const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
      const named = names.slice(0, MOST_NAMED).join(", ") + more;
      return this.#confirm(`You or a background command changed ${named}. Undo that too?`);
    });
    if (!undone) throw inputError("nothing-to-undo", "This chat has no change to undo.");
    for (const line of [...(lost ? [loss] : []), ...undoNotes(undone)]) this.#note(line);
    return undone.restored;
  }
}
