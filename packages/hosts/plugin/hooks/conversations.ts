// Tells DevFlow's hooks what they would otherwise read from the host's transcript and command line.
import type { Engine, Message, StepUsage } from "./api.ts";
import { leaveNote, readNote } from "./devflow.ts";

interface Agent {
  tools: Set<string>;
  hasNewTools?: boolean;
  /** Since its last compaction. Absent for a resumed session that began without the mod. */
  size?: { requests: number; startTokens?: number; tokens?: number; model?: string; longCache?: boolean };
}

const agents = new Map<string, Agent>();

async function agentOf($: Engine, id: string | undefined): Promise<Agent> {
  const key = `${await $.session.id()}/${id ?? ""}`;
  const agent = agents.get(key) ?? { tools: new Set() };
  agents.set(key, agent);
  return agent;
}

export const inputOf = (usage: StepUsage): number =>
  usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;

export async function noteTool($: Engine, id: string | undefined, tool: string, isOffered: boolean): Promise<void> {
  const agent = await agentOf($, id);
  if (isOffered) agent.tools.add(tool);
  else agent.tools.delete(tool);
  agent.hasNewTools = true;
}

export async function beforeRequest($: Engine, id: string | undefined): Promise<void> {
  const agent = await agentOf($, id);
  if (agent.hasNewTools) await leaveNote($, id, "tools", [...agent.tools]);
  agent.hasNewTools = false;
  if (agent.size) return;
  const messages = await $.session.messages({ agentId: id });
  if (Array.isArray(messages) && messages.every(({ role }) => role === "user")) agent.size = { requests: 0 };
  else agent.size = await readNote<Agent["size"]>($, id, "size");
}

export async function afterResponse($: Engine, id: string | undefined, usage: StepUsage): Promise<void> {
  const { size } = await agentOf($, id);
  if (!size) return;
  size.requests++;
  size.startTokens ??= inputOf(usage);
  size.tokens = inputOf(usage) + usage.output_tokens;
  size.model = usage.model;
  size.longCache ||= Boolean(usage.ephemeral_1h_input_tokens);
  // For a resumed session. It measures its own size, as it may have gone on without the mod.
  await leaveNote($, id, "size", { ...size, tokens: undefined });
}

export async function beforeCompaction($: Engine, id: string | undefined): Promise<void> {
  const { size } = await agentOf($, id);
  const messages = await $.session.messages({ agentId: id, as: "api" });
  const { context } = await $.session.usage({ breakdown: "summary" });
  const { autocompactSource: source, autoCompactThreshold: threshold } = context.breakdown ?? {};
  const unsent = Array.isArray(messages) ? sinceReply(messages) : undefined;
  const known = size?.tokens !== undefined && unsent !== undefined;
  await leaveNote(
    $,
    id,
    "conversation",
    known ? { ...size, unsentBytes: new TextEncoder().encode(JSON.stringify(unsent)).length, source, threshold } : {},
  );
}

export async function afterCompaction($: Engine, id: string | undefined): Promise<void> {
  (await agentOf($, id)).size = { requests: 0 };
}

const sinceReply = (messages: Message[]): Message[] =>
  messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
