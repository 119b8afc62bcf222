// What `run`, `review`, `resume`, `approve`, `reject` and a chat's `/run` share: drive a run in this terminal.
import { createSteering, type DriveOptions, type Reply, type RunView } from "@devflow/harness";
import { findRun, type RunOptions } from "@devflow/harness/runs";
import { printEvent } from "../../cli/output.js";
import type { Controls } from "../../ui/frontend.js";
import { logLine } from "../../ui/progress.js";
import type { Screen } from "../../ui/screen/screen.js";
import { hasScreen, hasTerminal, ringBell, say } from "../../ui/terminal.js";
import { askUser, gateMaterial } from "./gate.js";
import type { OutputFlags } from "./print.js";

export type SessionFlags = RunOptions & OutputFlags;

type Drive<Options> = (options: Options) => Promise<RunView>;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Shows a run on the screen, where typing steers it, or else as a log. */
export async function watchRun<Options extends DriveOptions>(
  drive: Drive<Options>,
  given: NoInfer<Options> & OutputFlags,
  screen: Screen | undefined,
): Promise<RunView> {
  const { json, events, ...options } = given;
  const pause = new AbortController();
  const interrupt = (): void => pause.abort();
  const steering = createSteering();
  let id: string | undefined;
  const terminal: Partial<DriveOptions> = {
    signal: pause.signal,
    steering,
    onEvent(event): void {
      if (event.type === "run") {
        id = event.id;
        // The first signal pauses the run. `once` leaves a second one to end the process at once.
        // A closing terminal and its shell each send a SIGHUP.
        for (const name of SIGNALS) process[name === "SIGHUP" ? "on" : "once"](name, interrupt);
        screen?.open();
      }
      if (events) {
        if (event.type !== "text") printEvent(event);
      } else if (screen && id) screen.show(event);
      else {
        const line = logLine(event);
        if (line) say(line);
      }
    },
    async ask(question, signal): Promise<Reply | undefined> {
      const material = question.kind === "gate" && !events && (await gateMaterial(findRun(given.root, id)));
      if (material) {
        say("The change so far:");
        if (screen) screen.showPatch(material.patch);
        else say(material.patch);
        say(material.checks);
      }
      if (!screen && hasTerminal()) ringBell();
      return (given.ask ?? askUser)(question, signal);
    },
  };
  const controls: Controls = {
    interrupt,
    force: () => process.exit(130),
    take(line): "steering" | undefined {
      // A chat's command is not meant for the model.
      if (/^(\/\w+$|!)/.test(line)) return undefined;
      steering.send(line);
      return "steering";
    },
  };
  const work = (): Promise<RunView> => drive({ ...options, ...terminal } as Options);
  try {
    const view = await (screen ? screen.during(controls, work) : work());
    const kept = view.status === "paused" ? steering.unheard() : [];
    if (kept.length > 0) screen?.say(`Kept for when the run goes on: ${kept.join("\n")}`);
    return view;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
    if (!screen && id) ringBell();
  }
}

export async function driveInTerminal<Options extends DriveOptions>(
  drive: Drive<Options>,
  given: NoInfer<Options> & OutputFlags,
): Promise<RunView> {
  const isDrawn = !given.json && !given.events && hasScreen();
  const screen = isDrawn ? new (await import("../../ui/screen/screen.js")).Screen() : undefined;
  return watchRun(drive, given, screen).finally(() => screen?.close());
}
