import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Job } from "./job.js";
import { conversationFile, statePath } from "./state.js";
import type { Decision, EventContext } from "./types.js";

const lastTurnFile = (host: string): string => statePath(`mod-${host}`);

function write(file: string, text: string): void {
  mkdirSync(statePath(), { recursive: true, mode: 0o700 });
  writeFileSync(file, text);
}

export async function greetMod({ event, options }: Job<"mod">): Promise<Decision | undefined> {
  write(conversationFile(event, "mod"), event.deferred.join("\n"));
  const text = event.firstPrompt && (await options.projectMap?.(event.firstPrompt));
  return text ? { kind: "text", text } : undefined;
}

/** The tools that the main agent has, but that the mod has put out of view. */
export function deferredByMod(context: EventContext): string[] {
  const file = conversationFile(context, "mod");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
}

/** A host can switch mods off from afar, which no file shows. So each turn's end notes whether the mod was there. */
export function noteMod(context: EventContext, host: string): void {
  write(lastTurnFile(host), String(existsSync(conversationFile(context, "mod"))));
}

/** Whether the mod ran in the host's latest turn. Nothing before the first. */
export function modRanLately(host: string): boolean | undefined {
  return existsSync(lastTurnFile(host)) ? readFileSync(lastTurnFile(host), "utf8") === "true" : undefined;
}
