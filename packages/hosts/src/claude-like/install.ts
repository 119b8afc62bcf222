// What the installs into Claude Code and CodeBuddy have in common.
import { homedir } from "node:os";
import path from "node:path";
import {
  type HostSettings,
  parseSettings,
  RULE_HOSTS,
  type RuleHost,
  readHostRules,
  readHostSettings,
  type SettingsLayer,
} from "@devflow/batch-edit/host-rules";
import { devflowHome } from "@devflow/core/home";
import {
  BATCH_TOOL,
  fieldsOf,
  type HostAdapter,
  listOf,
  privateServers,
  stringOf,
  vettedTool,
} from "@devflow/hook-cli";
import { ASK_FROM_TOKENS } from "../figures.js";
import type { Change, FileChanges } from "../install/changes.js";
import { commandHook, commandLine, holdingHook, onEvent, serverCommand } from "../install/hooks.js";
import { OWN_ENTRY } from "../install/json-edit.js";
import { EXPLORER, HANDOFF, markdownFile, RUN_DESCRIPTION, runPrompt } from "../install/prompts.js";
import type { Finding, HostSetup, SetupContext } from "../install/setup.js";

const READ_TOOLS = ["mcp__devflow__read", "mcp__devflow__search"];
/** `init` is not started by the host, so its parent's flags say nothing. */
const NO_LAUNCH = { args: [], exact: true };

export function userFolder(host: RuleHost): string {
  const { folder, variable } = RULE_HOSTS[host];
  return path.resolve(process.env[variable] || path.join(homedir(), folder));
}

interface Particulars {
  title: string;
  program: string;
  toolHooks(context: SetupContext): Change[];
  /** Settings of this host's alone, which stay on this machine. */
  ownSettings?(context: SetupContext, usersOwn: HostSettings[]): Change[];
  /** In place of the general word on trusting the folder. */
  ownAdvice?(layers: SettingsLayer[], root: string): Finding[];
  /** The `autoCompactWindow` at which the host compacts at this many tokens. */
  windowFor(tokens: number): number;
  /** The host asks the hook again before each request, so a compaction can be held off and is never lost. */
  canHoldCompaction?: boolean;
  explorerModel: string;
}

export function claudeLikeSetup(name: RuleHost, adapter: HostAdapter, particulars: Particulars): HostSetup {
  const { title, program } = particulars;
  const { folder } = RULE_HOSTS[name];
  const layers = (root: string): SettingsLayer[] => readHostSettings(name, root, NO_LAUNCH);
  return {
    name,
    title,
    program,
    folder,
    gets: ["reading", "batches", "context"],
    hooksFile: `${folder}/settings.local.json`,
    sharedFiles: [`${folder}/settings.json`, ".mcp.json"],
    userHooksFile: () => path.join(userFolder(name), "settings.json"),
    changes: (context) => changes(name, context, particulars),
    server: async (root) => adapter.server?.(root),
    bypassedHooks: (root) => bypassedHooks(layers(root)),
    advice: (root) => [
      ...(particulars.ownAdvice?.(layers(root), root) ?? [
        { name: "trust", status: "ok", detail: `Start ${title} anew, and trust the folder if it asks.` },
      ]),
      ...advice(name, root),
    ],
  };
}

/** The settings that apply, as they are without DevFlow. */
function usersSettings(host: RuleHost, { root, scope, userContent }: SetupContext, own: string): HostSettings[] {
  const settingsIn = (file: string): HostSettings =>
    parseSettings(userContent(file)?.replace(/^\uFEFF/, "") ?? "", file);
  const inOwn = settingsIn(own);
  const others = readHostSettings(host, root, NO_LAUNCH).filter(
    (layer) => layer.source !== path.resolve(root, own) && (scope !== "user" || layer.scope === "managed"),
  );
  return [
    inOwn,
    ...others.map((layer) => (layer.scope === "user" ? settingsIn(path.resolve(layer.source)) : layer.settings)),
  ];
}

function changes(host: RuleHost, context: SetupContext, particulars: Particulars): FileChanges {
  const { root, runtime, scope } = context;
  const folder = scope === "user" ? userFolder(host) : RULE_HOSTS[host].folder;
  const personalFile = scope === "user" ? path.join(folder, "settings.json") : `${folder}/settings.local.json`;
  const usersOwn = usersSettings(host, context, personalFile);
  const unlessSet = (key: string, value: unknown): Change[] =>
    value === undefined || usersOwn.some((settings) => key in settings) ? [] : [{ kind: "set", at: [key], value }];
  const holds = particulars.canHoldCompaction && context.whenItPays && !usersOwn.some(rulesOutHolding);
  const compactAt = holds ? ASK_FROM_TOKENS : context.compactAt;
  const allow = (value: string): Change => ({ kind: "add", at: ["permissions", "allow"], value });

  const portable = [
    ...["SessionStart", "UserPromptSubmit", "Stop"].map((event) => onEvent(event, commandHook(context, host))),
    ...particulars.toolHooks(context),
    // No rule allows replace_batch: the hook does so call by call, where the host would allow its own Edit.
    ...READ_TOOLS.map(allow),
  ];
  // These name this machine, or would change the host for a teammate without DevFlow.
  const personal: Change[] = [
    onEvent(
      "PreCompact",
      holds ? holdingHook(runtime, host, ASK_FROM_TOKENS) : commandHook({ runtime, scope: "local" }, host),
    ),
    allow(savedOutputRule()),
    ...unlessSet("statusLine", { type: "command", command: commandLine(runtime.node, runtime.hook, host) }),
    ...unlessSet("autoCompactWindow", compactAt && particulars.windowFor(compactAt)),
    ...(particulars.ownSettings?.(context, usersOwn) ?? []),
  ];
  const approval: Change = { kind: "add", at: ["enabledMcpjsonServers"], value: "devflow" };
  const servers = scope === "project" ? { file: ".mcp.json", at: ["mcpServers"] } : privateServers(host, root)[scope];
  const server = { ...serverCommand(context), alwaysLoad: true, defer_loading: false };
  const byUserOnly = { "disable-model-invocation": true };

  return {
    [servers.file]: [{ kind: "set", at: [...servers.at, "devflow"], value: server }],
    ...(scope === "project"
      ? { [`${folder}/settings.json`]: portable, [personalFile]: [...personal, approval] }
      : { [personalFile]: [...portable, ...personal] }),
    [`${folder}/agents/${EXPLORER.name}.md`]: markdownFile(
      {
        name: EXPLORER.name,
        description: EXPLORER.description,
        tools: [...READ_TOOLS, "Read"].join(", "),
        model: particulars.explorerModel,
        maxTurns: EXPLORER.maxTurns,
      },
      EXPLORER.prompt,
    ),
    [`${folder}/commands/handoff.md`]: markdownFile(
      { description: HANDOFF.description, ...byUserOnly },
      HANDOFF.prompt,
    ),
    [`${folder}/commands/devflow.md`]: markdownFile(
      { description: RUN_DESCRIPTION, "argument-hint": "<requirement>", ...byUserOnly },
      runPrompt(runtime, host, "The requirement:\n\n$ARGUMENTS"),
    ),
  };
}

function bypassedHooks(layers: SettingsLayer[]): string[] {
  const found = layers.flatMap(({ settings }) =>
    ["PreToolUse", "PostToolUse"].flatMap((event) =>
      listOf(fieldsOf(settings.hooks)[event]).flatMap(({ matcher, hooks }) => {
        const pattern = stringOf(matcher) ?? "";
        if (!/Edit|Write|Read|Grep|Glob/.test(pattern) || pattern.includes("mcp__")) return [];
        return listOf(hooks)
          .filter((hook) => !OWN_ENTRY.test(JSON.stringify(hook)))
          .map((hook) => `${event} on ${pattern} (${stringOf(hook.command) ?? hook.type})`);
      }),
    ),
  );
  return [...new Set(found)];
}

/** `read` and `search` run unasked, so where a hook of the user's would have been asked, they do not run. */
export function whyNotRead(host: RuleHost, tool: string | undefined): string | undefined {
  if (tool !== "read" && tool !== "search") return undefined;
  const vetted = vettedTool(readHostSettings(host, process.cwd()), tool);
  return vetted && `The user's own hook on ${vetted} does not see ${tool}`;
}

export const switchesHooksOff = (settings: HostSettings): boolean =>
  Boolean(settings.disableAllHooks || settings.allowManagedHooksOnly);

/** A `PreCompact` hook of the user's would run again at every request that is held. */
function rulesOutHolding(settings: HostSettings): boolean {
  return (
    "autoCompactWindow" in settings ||
    switchesHooksOff(settings) ||
    listOf(fieldsOf(settings.hooks).PreCompact).length > 0
  );
}

/** Folded output names the file that holds all of it. Reading that must take no prompt, as the output itself took none. */
function savedOutputRule(): string {
  const folder = devflowHome("router").split(path.sep).join("/");
  return `Read(/${folder.replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`)}/out-*.txt)`;
}

function advice(host: RuleHost, root: string): Finding[] {
  const rules = readHostRules(host, root, NO_LAUNCH);
  const blocker = rules.layers.find(({ settings }) => switchesHooksOff(settings));
  const rule = [rules.forMcpTool(BATCH_TOOL), rules.forEdit()].find((found) => found && found.effect !== "allow");
  const editing = vettedTool(rules.layers, "replace_batch");
  const reading = ["read", "search"].filter((tool) => vettedTool(rules.layers, tool));
  const warnings = {
    hooks: blocker && `${blocker.source} switches hooks off: no gate, folding or handoff.`,
    "edit rules": rule && `Your ${rule.effect} rule ${rule.text} covers every batch, so the gate stays open.`,
    "edit hook":
      editing &&
      `Your PreToolUse hook on ${editing} does not see ${BATCH_TOOL}, so each batch needs approval and the gate stays open. Add that tool to the hook's matcher once it can check a batch.`,
    "read hook":
      reading.length > 0 &&
      `A PreToolUse hook of yours vets reads and does not see ${reading.map((tool) => `mcp__devflow__${tool}`).join(" or ")}, so DevFlow refuses those calls. Add them to its matcher once it can check them.`,
  };
  return Object.entries(warnings).flatMap(([name, detail]) => (detail ? [{ name, status: "warn", detail }] : []));
}
