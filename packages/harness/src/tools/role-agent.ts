import path from "node:path";
import { type Agent, type AgentEvent, type AgentOptions, createAgent, HELD_BACK } from "@devflow/agent";
import { noteNumberedOutput, readRegions, SeenLines } from "@devflow/code-map";
import { relativePath } from "@devflow/core/paths";
import { callTool, type Tool, type ToolResult } from "@devflow/core/tool";
import { classify } from "@devflow/rtk-router/classify";
import { createSkillSession, type Skill } from "@devflow/skill-loader";
import { journalsDir } from "../state/folders.js";
import type { Report } from "../state/progress.js";
import { joinSections } from "../state/sections.js";
import { fileDiff } from "./file-diff.js";
import { instructionsOn } from "./focus.js";
import { refusingMarker } from "./redaction-marker.js";
import { priceGuidance, readingAdvice, SANDBOXED } from "./shared-prompts.js";
import { shellWithJobs } from "./shell.js";
import { type Ability, createTools, type ToolParts } from "./toolbox.js";
import type { Web } from "./web.js";
import { withImagesAndPages } from "./wider-read.js";
import { WorkingSet } from "./working-set.js";

const CARRIED_REGION_TOKENS = 3000;

interface RoleAgentOptions extends Pick<AgentOptions, "endsWith" | "signal" | "inbox"> {
  onEvent: Report;
  role: string;
  stage: string;
  /** Names the journal. */
  conversation: string;
  prompt: string;
  /** The topic, for a role that has only one small question to settle. */
  focus?: RegExp | undefined;
  /** The lines that preloads have put into the conversation. */
  seen?: SeenLines;
  retry?: boolean;
  /** The index of its rung, if there is a ladder. */
  rung?: number;
  abilities: Ability[];
  extraTools: Tool[];
  guard?(realPath: string): string | undefined;
  /** Gets the files that the file tools have written. */
  onWritten?(realPaths: string[]): Promise<void>;
  /** What the role should hear along with a round's results. */
  afterRound?: (() => Promise<string | undefined>) | undefined;
  /** Stands between the model and each of its tools. */
  wrapTool?(tool: Tool): Tool;
  native?: boolean;
  web?: Web;
  /** While true, commands can change nothing. */
  isReadOnly?(): boolean;
  /** Awaited before each tool that does more than read. */
  beforeWriting?(effect: Tool["effect"]): Promise<void>;
  runChecks(signal?: AbortSignal): Promise<{ passed: boolean; text: string }>;
  /** What must survive a rollover, beside the regions and skills that are added here. */
  carry(editedFiles: string[]): Promise<string[]>;
}

export interface RoleAgent {
  agent: Agent;
  /** The skills that enter when a conversation starts, given the files already changed. */
  openingSkills(changedPaths: string[]): Promise<string>;
}

export type CreateRoleAgent = (options: RoleAgentOptions) => Promise<RoleAgent>;

interface AgentParts extends ToolParts {
  id: string;
  sandbox: boolean;
  instructions: string;
  rolloverTokens: number | undefined;
  skills(): Promise<Skill[]>;
}

/** A model may run the checks itself, in place of asking the engine to. */
function isPassingCheck({ name, input, text }: { name: string; input: unknown; text: string }): boolean {
  return (
    name === "shell" && text.endsWith("[exit 0]") && classify((input as { command: string }).command).kind === "check"
  );
}

/** Puts one role together: its prompt, its tools, skills that enter at their moment, and what a rollover carries. */
export async function createRoleAgent(parts: AgentParts, options: RoleAgentOptions): Promise<RoleAgent> {
  const { role, stage, abilities, endsWith, signal, inbox, focus } = options;
  const { records, code, shells, servers, modelFor, levers } = parts;
  const { artifacts, ledger, budget, maxWaitMs, redact } = records;
  /** Writes and commands run alone, so what they report belongs to the latest call. */
  let callId = "";
  const onEvent = (event: AgentEvent): void => {
    if (event.type === "tool-call") callId = event.id;
    options.onEvent(event);
    if (event.type !== "response") return;
    const { requests, inputTokens, outputTokens, cost } = ledger.totals();
    options.onEvent({ type: "usage", requests, inputTokens, outputTokens, cost });
  };
  const tags = { run: parts.id, stage, role };
  const model = modelFor(role, options);
  const reads = abilities.includes("read");

  await code.findHidden();
  const workingSet = new WorkingSet(code.map.root);
  const seen = levers ? (options.seen ?? new SeenLines()) : undefined;
  const editor = code.editor({
    seen,
    guard: options.guard,
    async onCommit(changes, contents): Promise<void> {
      workingSet.record(changes);
      await options.onWritten?.(
        changes.flatMap((change) => [change.path, ...(change.movedFrom ? [change.movedFrom] : [])]),
      );
      const nameOf = (file: string): string => relativePath(code.map.root, file);
      const files = changes.map(({ path: file, movedFrom }, at) =>
        fileDiff({ path: nameOf(file), from: movedFrom && nameOf(movedFrom), ...contents[at] }, redact),
      );
      options.onEvent({ type: "edit", id: callId, files });
    },
  });
  await editor.recover();
  // An earlier role that never handed off may have left some.
  if (endsWith === "tool") await shells.stopJobs();

  const skills = createSkillSession(await parts.skills(), { role, stage });
  const catalogue = reads ? skills.catalogue() : "";
  let checksPassed = false;
  const due = (event: string, changedPaths = [...workingSet.files]): Promise<string> =>
    skills.due({ event, changedPaths });

  const tools = await createTools(parts, {
    abilities,
    isFocused: focus !== undefined,
    editor,
    seen,
    advice: readingAdvice(model.profile),
    tags,
    onEvent,
    widen: (read) => withImagesAndPages(read, code, options.web),
    shell: () =>
      shellWithJobs(shells, {
        native: options.native,
        isReadOnly: options.isReadOnly,
        onResult: (result) => options.onEvent({ type: "command-result", id: callId, ...result }),
      }),
    async runChecks(context): Promise<string> {
      const { passed, text } = await options.runChecks(context?.signal);
      checksPassed = passed;
      return text;
    },
  });
  // `carry` resets the session itself, once it has seen what was loaded.
  const skillTools = catalogue ? [{ ...skills.tool, onConversationStart: undefined }] : [];

  async function carry(): Promise<string> {
    const loaded = skills.loaded();
    skills.reset();
    const regions = await readRegions(code.map, workingSet.targets(), CARRIED_REGION_TOKENS, { seen });
    const triggered = [await due("start"), await due("edit"), checksPassed && (await due("checks-passed"))];
    // Bodies come back whole; a skill's files can be asked for again.
    const asked = loaded.filter((name) => !name.includes("/") && !skills.loaded().includes(name));
    const reloaded = await Promise.all(asked.map((name) => callTool(skills.tool, { name })));
    return joinSections([
      ...(await options.carry([...workingSet.files])),
      regions && `Regions last edited, as they are now:\n${regions}`,
      ...triggered,
      ...reloaded.map(({ text, isError }) => !isError && text),
    ]);
  }

  const waiting = (tool: Tool): Tool => ({
    ...tool,
    async handler(input, context): Promise<ToolResult> {
      if (tool.effect === "read") return tool.handler(input, context);
      await options.beforeWriting?.(tool.effect);
      return inbox?.hasUnread() ? HELD_BACK : tool.handler(input, context);
    },
  });
  // Nothing may change the files between their proof and their commit.
  const endingJobs = (tool: Tool): Tool => ({
    ...tool,
    async handler(input, context): Promise<ToolResult> {
      const hadJobs = await shells.stopJobs();
      const result = await tool.handler(input, context);
      return hadJobs && result.isError
        ? {
            ...result,
            text: `${result.text}
Background commands were stopped.`,
          }
        : result;
    },
  });
  const extraTools = endsWith === "tool" ? options.extraTools.map(endingJobs) : options.extraTools;

  const agent = createAgent({
    artifacts,
    ledger,
    budget,
    maxWaitMs,
    redact,
    tags,
    endsWith,
    onEvent,
    signal,
    inbox,
    tools: [...[...tools, ...skillTools, ...(await servers.toolsFor(role))].map(waiting), ...extraTools]
      .map((tool) => options.wrapTool?.(tool) ?? tool)
      .map(refusingMarker(code.map.root, redact)),
    model,
    system: joinSections([
      options.prompt,
      reads && levers && !focus && priceGuidance(model.profile),
      abilities.includes("shell") && parts.sandbox && SANDBOXED,
      reads && (focus ? instructionsOn(focus, parts.instructions) : parts.instructions),
      catalogue,
    ]),
    journal: path.join(journalsDir(records.dir), `${options.conversation}.jsonl`),
    rollover: levers && { threshold: parts.rolloverTokens, carry },
    async afterRound(round): Promise<string> {
      checksPassed ||= round.some(isPassingCheck);
      // Only the last call is sure to show the files as they now are.
      const last = round.findLast(({ name }) => name !== "read" && name !== "search");
      const { command } = (last?.input ?? {}) as { command?: unknown };
      if (seen && (last?.name === "shell" || last?.name === "handoff"))
        noteNumberedOutput(code.map, seen, typeof command === "string" ? command : "", last.text);
      const guidance = joinSections([
        await options.afterRound?.(),
        workingSet.files.size > 0 && (await due("edit")),
        checksPassed && (await due("checks-passed")),
      ]);
      // It arrives as a user's message.
      return guidance && `Guidance for this step, not a new request.\n${guidance}`;
    },
  });
  return { agent, openingSkills: (changedPaths) => due("start", changedPaths) };
}
