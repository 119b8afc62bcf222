import { setTimeout as delay } from "node:timers/promises";
import { type Component, ProcessTerminal, setCapabilities, TUI, truncateToWidth } from "@earendil-works/pi-tui";

/** The library switches a key protocol on 150 ms after it starts, even if it has been stopped by then. */
const SETTLE_MS = 160;
/** Below this, marks and margins leave no room for text. */
const NARROW = 24;

/** Holds the terminal while something is drawn on it, and gives it back as it was. */
export class Display {
  readonly tui: TUI = new TUI(new ProcessTerminal());
  readonly #restore = (): void => this.tui.stop();
  #settled: Promise<void> | undefined;
  #onDrawn: (() => void) | undefined;

  constructor(draw: (width: number) => string[]) {
    // A link shows its address, which the model's words could otherwise hide.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false });
    const render: Component["render"] = (width) => {
      this.#onDrawn?.();
      return width < NARROW ? draw(NARROW).map((line) => truncateToWidth(line, width, "")) : draw(width);
    };
    this.tui.addChild({ render, invalidate: () => {} });
  }

  redraw(): void {
    if (this.#settled) this.tui.requestRender();
  }

  open(): void {
    if (this.#settled) return;
    process.on("exit", this.#restore);
    // A terminal that has gone fails every call. The SIGHUP that comes with it ends the work in good order.
    for (const stream of [process.stdin, process.stdout]) stream.on("error", () => {});
    this.tui.start();
    this.#settled = delay(SETTLE_MS);
  }

  /** Ctrl-Z, which the terminal no longer handles once keys are read one by one. */
  suspend(): void {
    if (process.platform === "win32") return;
    this.tui.stop();
    process.kill(0, "SIGTSTP");
    this.tui.start();
    this.tui.requestRender(true);
  }

  /** Draws once more, and leaves that in the scrollback. */
  async close(): Promise<void> {
    if (!this.#settled) return;
    await new Promise<void>((resolve) => {
      this.#onDrawn = resolve;
      this.redraw();
    });
    await this.#settled;
    await this.tui.terminal.drainInput();
    process.off("exit", this.#restore);
    this.#restore();
  }
}
