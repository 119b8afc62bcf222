// Runs inside Claude Code. It grants no permission, and the host skips a hook that fails.
import type { Block, Engine, On } from "./api.ts";
import { afterCompaction, afterResponse, beforeCompaction, beforeRequest, inputOf, noteTool } from "./conversations.ts";
import { askDevflow, readNote } from "./devflow.ts";
import { whyRefuse } from "./file-rules.ts";
import { beginPause, endPause } from "./keep-warm.ts";
import {
  entriesOf,
  isWatched,
  namesOnly,
  onlyRepeats,
  SHORT_TOOL_SEARCH,
  shortenDeferred,
  shortenListing,
  splitMemory,
  vetsReads,
  withoutColour,
  withoutRepeats,
} from "./shorten.ts";

const RARE_TOOLS = /^(Agent|Artifact\w*|ListAgents|ReportFindings|ScheduleWakeup|Workflow)$/;
/** The host's tools that one of DevFlow's stands in for. */
const STAND_INS = new Map([
  ["Edit", "mcp__devflow__replace_batch"],
  ["Write", "mcp__devflow__replace_batch"],
  ["Read", "mcp__devflow__read"],
]);
const OWN_COMMANDS = ["devflow", "handoff"];
const EXPLORER = "devflow-explorer";
/** Shorter output is not worth a process. */
const MIN_FOLD_LENGTH = 800;

async function hasTool($: Engine, tool: string): Promise<boolean> {
  return (await $.tool.list()).some(({ name }) => name === tool);
}

async function isRarelyNeeded($: Engine, tool: string): Promise<boolean> {
  if (tool === "Skill") {
    return (await $.command.list()).every(({ name, source }) => source === "builtin" || OWN_COMMANDS.includes(name));
  }
  const standIn = STAND_INS.get(tool);
  if (!standIn) return RARE_TOOLS.test(tool);
  return (await hasTool($, standIn)) && !isWatched(tool, await $.settings.read());
}

/** Has a deferred tool say this once it is loaded. It is stored, as a resumed session does not build its prompt again. */
async function moveTo($: Engine, tool: string, text: string): Promise<boolean> {
  if (!(await hasTool($, "ToolSearch")) || !(await isRarelyNeeded($, tool))) return false;
  await $.store.set(tool, text);
  await $.ui.invalidate("tool.describe");
  return true;
}

async function tidyResult($: Engine, block: Block, command: string): Promise<Block> {
  if (typeof block.content !== "string") return block;
  const plain = withoutColour(block.content, command);
  // A settings hook has already folded what a passing command printed.
  const failure = { tool_name: "Bash", tool_input: { command }, error: plain };
  const folded =
    block.is_error && plain.length >= MIN_FOLD_LENGTH ? await askDevflow($, "ModFailure", failure) : undefined;
  return { ...block, content: folded ?? plain };
}

export function register(on: On): void {
  const commands = new Map<string | undefined, string>();
  const builtInAgents = new Set<string>();
  let hasExplorer = false;
  let namedEarly: string[] = [];
  let greeted: string | undefined;

  on("tool.describe", async ($, event, next) => {
    const described = await next(event);
    if (event.provider.plugin !== "engine") return described;
    if (event.tool === "ToolSearch") return { ...described, description: SHORT_TOOL_SEARCH };
    if (!(await isRarelyNeeded($, event.tool))) return described;
    const description = [described.description, await $.store.get(event.tool)].filter(Boolean).join("\n\n");
    return { ...described, description, isDeferred: true };
  });

  on("prompt.section", async ($, event, next) => {
    const section = await next(event);
    const parts = event.name === "memory" && section.text ? splitMemory(section.text) : undefined;
    return parts && (await moveTo($, "Write", parts.form)) ? { ...section, text: parts.kept } : section;
  });

  on("agent.offer", async (_, event, next) => {
    if (event.provider.plugin === "engine") builtInAgents.add(event.agent);
    return next(event);
  });

  on("prompt.attachment", async ($, event, next) => {
    if (event.origin.event === "SessionStart") return next({ ...event, text: withoutRepeats(event.text) });
    if (event.type === "agent_listing_delta") {
      hasExplorer ||= event.text.includes(`- ${EXPLORER}: `);
      // The store is shared between projects, so it takes none of the user's agents.
      const entries = entriesOf(event.text, builtInAgents);
      const isMoved =
        entries !== "" && !event.agentId && (await moveTo($, "Agent", `Built-in agent types:\n${entries}`));
      return next({ ...event, text: (isMoved ? namesOnly : shortenListing)(event.text, builtInAgents) });
    }
    if (event.type === "deferred_tools_delta") {
      // The host itself names the tools that the mod defers only from the second request on.
      const ours: string[] = [];
      if (!event.agentId && !(await $.session.usage()).context.tokens)
        for (const { name } of await $.tool.list()) if (await isRarelyNeeded($, name)) ours.push(name);
      const isRepeat = !event.agentId && ours.length === 0 && onlyRepeats(event.text, namedEarly);
      if (!event.agentId) namedEarly = ours;
      if (isRepeat) return { text: null };
      return next({ ...event, text: shortenDeferred(event.text, ours) });
    }
    if (event.type !== "skill_listing") return next(event);
    const all = await $.command.list();
    const builtIn = new Set(all.map(({ name }) => name));
    for (const { name, source } of all) if (source !== "builtin") builtIn.delete(name);
    const isMoved = await moveTo($, "Skill", event.text);
    return next({ ...event, text: (isMoved ? namesOnly : shortenListing)(event.text, builtIn) });
  });

  on("agent.spawn", async ($, event, next) => {
    const isBuiltInExplorer = event.subagentType === "Explore" && event.provider.plugin === "engine";
    const replaces =
      isBuiltInExplorer &&
      hasExplorer &&
      (await hasTool($, "mcp__devflow__search")) &&
      !vetsReads(await $.settings.read());
    return next(replaces ? { ...event, subagentType: EXPLORER } : event);
  });

  on("prompt.submit", async ($, event, next) => {
    const session = await $.session.id();
    if (session === greeted) return next(event);
    greeted = session;
    const isFirst = !(await $.session.usage()).context.tokens;
    const wantsMap = isFirst && !event.text.startsWith("/");
    const settings = [await $.settings.read({ source: "policy" }), await $.settings.read({ source: "flag" })];
    const permissions = settings.map((layer) => layer.permissions);
    const map = await askDevflow($, "ModPrompt", { permissions, first_prompt: wantsMap ? event.text : undefined });
    return next(map ? { ...event, context: [...(event.context ?? []), map] } : event);
  });

  on("tool.offer", async ($, event, next) => {
    const isRefused = /^mcp__devflow__(read|search)$/.test(event.tool) && vetsReads(await $.settings.read());
    const offer = isRefused && event.for === "list" ? { isOffered: false } : await next(event);
    if (event.for === "list") await noteTool($, event.agentId, event.tool, offer.isOffered !== false);
    return offer;
  });

  on("tool.check", { tool: ["mcp__devflow__replace_batch", "mcp__devflow__read"] }, async ($, event, next) => {
    const verdict = await next(event);
    const reason = verdict.decision !== "deny" && (await whyRefuse($, event.input));
    if (reason) return { decision: "deny", reason };
    if (verdict.decision !== "deny" && event.approver === "person") {
      const preview = await readNote<{ call: string; lines: string[] }>($, event.agentId, "preview");
      if (preview?.call === event.tool_use_id) for (const line of preview?.lines ?? []) $.ui.log(line);
    }
    return verdict;
  });

  on("turn.step", async function* ($, event, next) {
    const { agentId } = event;
    if (!agentId) endPause($);
    await beforeRequest($, agentId);
    const sentAt = await $.clock.now();
    const response = yield* next(event);
    if (response.usage) await afterResponse($, agentId, response.usage);
    if (response.usage && !agentId)
      await beginPause($, inputOf(response.usage), sentAt, response.toolUses.length === 0);
    return response;
  });

  on("session.compact", async ($, event, next) => {
    if (event.trigger === "auto") await beforeCompaction($, event.agentId);
    const compacted = await next(event);
    if (compacted.skip !== undefined || event.trigger === "precompute") return compacted;
    if (!event.agentId) endPause($);
    await afterCompaction($, event.agentId);
    return compacted;
  });

  on("session.append", async ($, event, next) => {
    if (event.door === "response") {
      for (const { name, id, input } of event.message.content)
        if (name === "Bash" && typeof input?.command === "string") commands.set(id, input.command);
    }
    if (event.door !== "tool-result") return next(event);
    const content: Block[] = [];
    for (const block of event.message.content) {
      const command = commands.get(block.tool_use_id);
      commands.delete(block.tool_use_id);
      content.push(command === undefined ? block : await tidyResult($, block, command));
    }
    return next({ ...event, message: { ...event.message, content } });
  });
}
