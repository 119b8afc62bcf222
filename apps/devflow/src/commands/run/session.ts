// What `run`, `review`, `resume`, `approve` and `reject` share: drive a run in this terminal.
import type { Ask, DriveOptions, Reply, RunQuestion, RunView } from "@devflow/harness";
import type { RunOptions } from "@devflow/harness/runs";
import { printEvent } from "../../cli/output.js";
import { showProgress } from "../../ui/progress.js";
import { askLine, hasTerminal, say } from "../../ui/terminal.js";
import type { OutputFlags } from "./print.js";

export type SessionFlags = RunOptions & OutputFlags;

async function askAtTerminal({ kind, text }: RunQuestion, signal: AbortSignal): Promise<Reply | undefined> {
  if (!hasTerminal()) return undefined;
  say(`\n${text}\n`);
  const isOpen = kind === "question";
  const prompt = isOpen
    ? "Your answer (Ctrl-C to answer later): "
    : "y to approve, n to refuse, or say what to change: ";
  for (;;) {
    const line = await askLine(prompt, signal);
    if (line === undefined) return undefined;
    if (!line) continue;
    if (isOpen) return { approved: true, note: line };
    return /^(y|yes|n|no)$/i.test(line) ? { approved: /^y/i.test(line) } : { approved: false, note: line };
  }
}

export async function driveInTerminal<Options extends DriveOptions>(
  drive: (options: Options) => Promise<RunView>,
  given: NoInfer<Options> & OutputFlags,
): Promise<RunView> {
  const { json, events, ...options } = given;
  const progress = showProgress();
  const interrupt = new AbortController();
  const terminal: Partial<DriveOptions> = {
    signal: interrupt.signal,
    onEvent(event): void {
      // The first signal pauses the run. `once` leaves a second one to end the process at once.
      if (event.type === "run")
        for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => interrupt.abort());
      if (!events) progress.report(event);
      else if (event.type !== "text") printEvent(event);
    },
    ask(question, signal): ReturnType<Ask> {
      progress.clear();
      return (given.ask ?? askAtTerminal)(question, signal);
    },
  };
  return drive({ ...options, ...terminal } as Options).finally(progress.clear);
}
