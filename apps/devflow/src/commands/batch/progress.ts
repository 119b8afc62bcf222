import { styleText } from "node:util";
import type { BatchEvent, TaskView } from "@devflow/harness";
import { counted } from "../../ui/format.js";
import { oneLine } from "../../ui/progress.js";
import { say } from "../../ui/terminal.js";
import { spent } from "./text.js";

const CLEAR_LINE = "\r\u001b[2K";

/** A line on stderr as each task begins and ends. On a terminal, a live line shows the count, the cost and each stage. */
export function showBatchProgress(): { report(event: BatchEvent): void; clear(): void } {
  const { stderr } = process;
  const tasks = new Map<number, TaskView>();
  const stages = new Map<number, string>();
  let total = "";
  const clear = (): void => void (stderr.isTTY && stderr.write(CLEAR_LINE));
  const tally = (): string =>
    `${[...tasks.values()].filter(({ ended, status }) => ended || status === "failed").length}/${tasks.size}`;

  function lineOf(event: BatchEvent): string | undefined {
    switch (event.type) {
      case "batch":
        // A task that could not start is about to be tried again.
        for (const task of event.tasks) tasks.set(task.number, task.ended ? task : { ...task, status: "waiting" });
        return `Batch ${event.id}: ${event.resumed ? `going on, with ${tally()} done` : counted(tasks.size, "task")}`;
      case "task": {
        const { number, name, status, proof, reason, usage } = event.task;
        tasks.set(number, event.task);
        stages.delete(number);
        const result = status === "running" ? "started" : [status, proof, spent(usage)].filter(Boolean).join(", ");
        return oneLine(`[${tally()}] #${number} ${result}: ${name}${reason ? `. ${reason}` : ""}`);
      }
      case "progress":
        if (event.event.type === "stage-start") stages.set(event.number, event.event.stage);
        return event.event.type === "note" ? `#${event.number} Note: ${event.event.text}` : undefined;
      case "spent":
        total = spent(event.usage);
        return undefined;
      case "note":
        return event.text;
    }
  }

  return {
    clear,
    report(event): void {
      if (event.type === "progress" && event.event.type === "text") return;
      const line = lineOf(event);
      clear();
      if (line) say(line);
      if (!stderr.isTTY) return;
      const working = [...stages].map(([number, stage]) => `#${number} ${stage}`).join(", ");
      stderr.write(styleText("dim", oneLine(`${tally()} done | ${total} | ${working}`), { stream: stderr }));
    },
  };
}
