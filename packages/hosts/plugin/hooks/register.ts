// Runs inside Claude Code. It decides no permission, and the host skips a hook that fails.
import type { Block, Engine, On } from "./api.ts";
import { isWatched, SHORT_TOOL_SEARCH, shortenListing, withoutColour } from "./shorten.ts";

const RARE_TOOLS = /^(Agent|Artifact\w*|ListAgents|ReportFindings|ScheduleWakeup|Workflow)$/;
/** The host's tools that one of DevFlow's stands in for. */
const STAND_INS = new Map([
  ["Edit", "mcp__devflow__replace_batch"],
  ["Write", "mcp__devflow__replace_batch"],
  ["Read", "mcp__devflow__read"],
]);
const OWN_COMMANDS = ["devflow", "handoff"];
const EXPLORER = "devflow-explorer";
/** The user waits for an answer, so a project whose map takes longer goes without. */
const TIMEOUT_MS = 8000;
/** Shorter output is not worth a process. */
const MIN_FOLD_LENGTH = 800;

/** Asks the CLI that `devflow init` installed. A plugin from a marketplace has none, and gets no answer. */
async function askDevflow($: Engine, event: string, fields: object): Promise<string | undefined> {
  const cwd = await $.session.root();
  const stdin = JSON.stringify({ hook_event_name: event, session_id: await $.session.id(), cwd, ...fields });
  try {
    const command = JSON.parse(await $.fs.read(`${$.plugin.root}/command.json`));
    const { exitCode, stdout } = await $.process.run(command, { cwd, stdin, timeoutMs: TIMEOUT_MS });
    return exitCode === 0 && stdout ? stdout : undefined;
  } catch {
    return undefined;
  }
}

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
  let greeted: string | undefined;

  on("tool.describe", async ($, event, next) => {
    const described = await next(event);
    if (event.provider.plugin !== "engine") return described;
    if (event.tool === "ToolSearch") return { ...described, description: SHORT_TOOL_SEARCH };
    return (await isRarelyNeeded($, event.tool)) ? { ...described, isDeferred: true } : described;
  });

  on("agent.offer", async (_, event, next) => {
    if (event.provider.plugin === "engine") builtInAgents.add(event.agent);
    return next(event);
  });

  on("prompt.attachment", async ($, event, next) => {
    if (event.type === "agent_listing_delta") {
      hasExplorer ||= event.text.includes(`- ${EXPLORER}: `);
      return next({ ...event, text: shortenListing(event.text, builtInAgents) });
    }
    if (event.type !== "skill_listing") return next(event);
    const all = await $.command.list();
    const builtIn = new Set(all.map(({ name }) => name));
    for (const { name, source } of all) if (source !== "builtin") builtIn.delete(name);
    return next({ ...event, text: shortenListing(event.text, builtIn) });
  });

  on("agent.spawn", async ($, event, next) => {
    const isBuiltInExplorer = event.subagentType === "Explore" && event.provider.plugin === "engine";
    const replaces = isBuiltInExplorer && hasExplorer && (await hasTool($, "mcp__devflow__search"));
    return next(replaces ? { ...event, subagentType: EXPLORER } : event);
  });

  on("prompt.submit", async ($, event, next) => {
    const session = await $.session.id();
    if (session === greeted) return next(event);
    greeted = session;
    const deferred: string[] = [];
    for (const { name } of await $.tool.list()) if (await isRarelyNeeded($, name)) deferred.push(name);
    const isFirst = !(await $.session.usage()).context.tokens;
    const wantsMap = isFirst && !event.text.startsWith("/");
    const map = await askDevflow($, "ModPrompt", { deferred, first_prompt: wantsMap ? event.text : undefined });
    // The host itself names them only from the second request on.
    const isSearchable = isFirst && deferred.length > 0 && (await hasTool($, "ToolSearch"));
    const added = [map, isSearchable && `ToolSearch also loads: ${deferred.join(", ")}.`].filter(Boolean).join("\n");
    return next(added ? { ...event, context: [...(event.context ?? []), added] } : event);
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
