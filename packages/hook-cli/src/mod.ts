import { existsSync, readFileSync } from "node:fs";
import type { Job } from "./job.js";
import { readHookSettings } from "./settings.js";
import { conversationFile, statePath, writeState } from "./state.js";
import type { Decision, EventContext } from "./types.js";

const lastTurnFile = (host: string): string => statePath(`mod-${host}`);

export async function greetMod({ event, options }: Job<"mod">): Promise<Decision | undefined> {
  writeState(conversationFile(event, "mod"), "");
  const { reportedRulesFile } = await import("@devflow/batch-edit/host-rules");
  const rules = (effect: string): unknown[] => event.permissions.flatMap((layer) => layer[effect] ?? []);
  writeState(
    reportedRulesFile(event.session),
    JSON.stringify({ permissions: { deny: rules("deny"), ask: rules("ask") } }),
  );
  const text = event.firstPrompt && (await options.projectMap?.(event.firstPrompt));
  return text ? { kind: "text", text } : undefined;
}

export async function allowWarming({ event, options }: Job<"pause">): Promise<Decision | undefined> {
  const { keepWarm } = await readHookSettings(event.dir);
  const requests = keepWarm && options.warmingRequests?.(event.model, event.contextTokens);
  return requests ? { kind: "text", text: String(requests) } : undefined;
}

/** A host can switch mods off from afar, which no file shows. So each turn's end notes whether the mod was there. */
export function noteMod(context: EventContext, host: string): void {
  writeState(lastTurnFile(host), String(existsSync(conversationFile(context, "mod"))));
}

/** Whether the mod ran in the host's latest turn. Nothing before the first. */
export function modRanLately(host: string): boolean | undefined {
  return existsSync(lastTurnFile(host)) ? readFileSync(lastTurnFile(host), "utf8") === "true" : undefined;
}
