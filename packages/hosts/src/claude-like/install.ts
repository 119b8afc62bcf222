// What the installs into Claude Code and CodeBuddy have in common.
import path from "node:path";
import {
  type HostSettings,
  parseSettings,
  RULE_HOSTS,
  type RuleHost,
  readHostRules,
  readHostSettings,
} from "@devflow/batch-edit/host-rules";
import { devflowHome } from "@devflow/core/home";
import { BATCH_TOOL, fieldsOf, type HostAdapter, hasOwnEditHook, listOf } from "@devflow/hook-cli";
import { EARLIEST_COMPACTION_TOKENS } from "../figures.js";
import type { Change, FileChanges } from "../install/changes.js";
import { commandHook, commandLine, holdingHook, onEvent } from "../install/hooks.js";
import { EXPLORER, HANDOFF, markdownFile, RUN_DESCRIPTION, runPrompt } from "../install/prompts.js";
import type { Runtime } from "../install/runtime.js";
import type { Finding, HostSetup, SetupContext } from "../install/setup.js";

const READ_TOOLS = ["mcp__devflow__read", "mcp__devflow__search"];
/** `init` is not started by the host, so its parent's flags say nothing. */
const NO_LAUNCH = { args: [], exact: true };

const settingsFile = (host: RuleHost): string => `${RULE_HOSTS[host].folder}/settings.local.json`;

interface Particulars {
  title: string;
  program: string;
  toolHooks(runtime: Runtime): Change[];
  /** The `autoCompactWindow` at which the host compacts at this many tokens. */
  windowFor(tokens: number): number;
  /** The host asks the hook again before each request, so a compaction can be held off and is never lost. */
  canHoldCompaction?: boolean;
  explorerModel: string;
}

export function claudeLikeSetup(name: RuleHost, adapter: HostAdapter, particulars: Particulars): HostSetup {
  const { title, program } = particulars;
  return {
    name,
    title,
    program,
    folder: RULE_HOSTS[name].folder,
    hooksFile: settingsFile(name),
    changes: (context) => changes(name, context, particulars),
    server: async (root) => adapter.server?.(root),
    advice: (root) => [
      { name: "trust", status: "ok", detail: `Start ${title} anew in this folder, and trust the folder if it asks.` },
      ...advice(name, root),
    ],
  };
}

function changes(host: RuleHost, context: SetupContext, particulars: Particulars): FileChanges {
  const { root, runtime } = context;
  const { folder } = RULE_HOSTS[host];
  const usersOwn = [
    parseSettings(context.userContent(settingsFile(host))?.replace(/^\uFEFF/, "") ?? "", settingsFile(host)),
    ...readHostSettings(host, root, NO_LAUNCH).flatMap(({ scope, settings }) => (scope === "local" ? [] : [settings])),
  ];
  const unlessSet = (key: string, value: unknown): Change[] =>
    value === undefined || usersOwn.some((settings) => key in settings) ? [] : [{ kind: "set", at: [key], value }];
  const holds = particulars.canHoldCompaction && context.whenItPays && !usersOwn.some(rulesOutHolding);
  const compactAt = holds ? EARLIEST_COMPACTION_TOKENS : context.compactAt;
  const server = {
    command: runtime.node,
    args: [runtime.cli, "mcp", "--hooked"],
    alwaysLoad: true,
    defer_loading: false,
  };
  const byUserOnly = { "disable-model-invocation": true };

  return {
    ".mcp.json": [{ kind: "set", at: ["mcpServers", "devflow"], value: server }],
    [settingsFile(host)]: [
      ...["SessionStart", "UserPromptSubmit", "PreCompact", "Stop"].map((event) =>
        onEvent(
          event,
          holds && event === "PreCompact"
            ? holdingHook(runtime, host, EARLIEST_COMPACTION_TOKENS)
            : commandHook(runtime, host),
        ),
      ),
      ...particulars.toolHooks(runtime),
      // No rule allows replace_batch: the hook does so call by call, where the host would allow its own Edit.
      ...[...READ_TOOLS, savedOutputRule()].map(
        (value): Change => ({ kind: "add", at: ["permissions", "allow"], value }),
      ),
      { kind: "add", at: ["enabledMcpjsonServers"], value: "devflow" },
      ...unlessSet("statusLine", { type: "command", command: commandLine(runtime.node, runtime.hook, host) }),
      ...unlessSet("autoCompactWindow", compactAt && particulars.windowFor(compactAt)),
    ],
    [`${folder}/agents/${EXPLORER.name}.md`]: markdownFile(
      {
        name: EXPLORER.name,
        description: EXPLORER.description,
        tools: [...READ_TOOLS, "Read"].join(", "),
        model: particulars.explorerModel,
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

const switchesHooksOff = (settings: HostSettings): boolean =>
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
  const warnings = {
    hooks: blocker && `${blocker.source} switches hooks off: no gate, folding or handoff.`,
    "edit rules": rule && `Your ${rule.effect} rule ${rule.text} covers every batch, so the gate stays open.`,
    "edit hook":
      hasOwnEditHook(rules.layers) &&
      `Your PreToolUse hook on Edit does not see ${BATCH_TOOL}, so each batch needs approval and the gate stays open. Add that tool to the hook's matcher once it can check a batch.`,
  };
  return Object.entries(warnings).flatMap(([name, detail]) => (detail ? [{ name, status: "warn", detail }] : []));
}
