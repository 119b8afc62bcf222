import { codeOf, DevflowError, messageOf } from "@devflow/core/errors";
import { CommanderError } from "commander";

export const EXIT = { done: 0, failed: 1, badInput: 2, paused: 3 } as const;

/** Help text to pass to `addHelpText("after", ...)`. */
export function examples(...commands: string[]): string {
  return `\nExample:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}

/** Prints a command's result: one JSON value with `--json`, text otherwise. */
export function printResult(options: { json?: boolean }, value: unknown, text: () => string): void {
  console.log(options.json ? JSON.stringify(value) : text());
}

/** One line of `--events`. */
export function printEvent(event: object): void {
  console.log(JSON.stringify({ time: new Date().toISOString(), ...event }));
}

/** A reader that leaves early, as `head` does, is no failure: the command finishes and keeps its exit code. */
export function ignoreClosedOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (!["EPIPE", "ECONNRESET", "EOF"].includes(codeOf(error) ?? "")) throw error;
    });
  }
}

/** Turns whatever a command threw into a message and an exit code. */
export function reportFailure(error: unknown): void {
  const byCommander = error instanceof CommanderError;
  if (byCommander && error.exitCode === 0) return;
  if (!byCommander) console.error(process.env.DEVFLOW_DEBUG ? error : `devflow: ${messageOf(error)}`);
  const failure = { error: { code: codeOf(error) ?? "internal", message: messageOf(error) } };
  if (process.argv.includes("--events")) printEvent({ type: "error", ...failure });
  else if (process.argv.includes("--json")) console.log(JSON.stringify(failure));
  process.exitCode = byCommander || (error instanceof DevflowError && error.badInput) ? EXIT.badInput : EXIT.failed;
}
