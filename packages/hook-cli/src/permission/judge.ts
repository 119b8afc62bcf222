import { flagValues, hostLaunch, readHostRules } from "@devflow/batch-edit/host-rules";
import { resolveLinks } from "@devflow/core/paths";
import { BATCH_TOOL } from "../hosts/protocol.js";
import { agentHasTool, type Job } from "../job.js";
import type { Decision } from "../types.js";
import { vettedTool } from "./own-hooks.js";

const UNASKED_MODES = ["acceptEdits", "bypassPermissions"];
const USE_EDIT = "Use your own Edit tool instead.";

/**
 * Gives `replace_batch` the answer that the host would give its own edit tool. No answer leaves it to the host, which
 * then asks. Rules on single files are not judged here, but in the server, where a failed hook cannot open them.
 * `programs` are the shell commands that the batch stands in for.
 */
export function judgeBatch(job: Job, files: string[] | undefined, programs: string[] = []): Decision | undefined {
  const { event, host, payload } = job;
  if (!host.rules) return undefined;
  if (event.mode === "plan") return { kind: "deny", text: "Files cannot be changed in plan mode." };

  const ask = (text: string): Decision =>
    host.canAsk?.(payload, hostLaunch()) === false
      ? { kind: "deny", text: `${text} ${USE_EDIT}` }
      : { kind: "ask", text };
  const rules = readHostRules(host.rules, event.dir);
  const toolRule = rules.forMcpTool(BATCH_TOOL);
  const ownRules = [toolRule, ...[...new Set(programs)].map(rules.againstProgram)];
  const restriction = [...ownRules, rules.forEdit()].find((rule) => rule?.effect === "deny");
  if (restriction) return { kind: "deny", text: `Denied by the user's rule ${restriction.text}.` };
  const question = ownRules.find((rule) => rule?.effect === "ask");
  if (question) return ask(`The user's rule ${question.text} asks first.`);
  if (toolRule?.effect === "allow") return { kind: "allow", text: `Allowed by the rule ${toolRule.text}.` };
  const vetted = vettedTool(rules.layers, "replace_batch");
  if (vetted) return ask(`The user's own hook on ${vetted} does not see replace_batch.`);

  const isAllowed = (file?: string): boolean => rules.forEdit(file && resolveLinks(file))?.effect === "allow";
  // A rule that allows edits says nothing of moving or deleting files.
  const editsFreely =
    UNASKED_MODES.includes(event.mode ?? "") || (programs.length === 0 && (isAllowed() || files?.every(isAllowed)));
  if (editsFreely && launchOffersEdit() && agentHasTool(job, "edit")) {
    return { kind: "allow", text: "Edits need no approval here." };
  }
  return host.canAsk ? ask("This edit needs the user's approval.") : undefined;
}

function launchOffersEdit(): boolean {
  return flagValues(hostLaunch(), "--tools").every((words) => /\b(Edit|default)\b/.test(words.join()));
}
