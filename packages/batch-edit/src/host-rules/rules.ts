import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { inputError } from "@devflow/core/errors";
import type { Launch } from "./launch.js";
import { pathMatcher } from "./path-pattern.js";
import { type RuleHost, readHostSettings, readSettingsFile, type SettingsLayer } from "./settings.js";

export type RuleEffect = "deny" | "ask" | "allow";

export interface Rule {
  effect: RuleEffect;
  /** As the user wrote it. */
  text: string;
  source: string;
}

export interface HostRules {
  layers: SettingsLayer[];
  /** The rule that decides an edit of this file, deny before ask before allow. With no file: of every file. */
  forEdit(realPath?: string): Rule | undefined;
  forRead(realPath: string): Rule | undefined;
  /** A rule that denies or asks about any use of this program in the shell. */
  againstProgram(program: string): Rule | undefined;
  /** The rule that decides a call of an MCP tool, such as `mcp__devflow__replace_batch`. */
  forMcpTool(name: string): Rule | undefined;
}

interface ParsedRule extends Rule {
  /** In lower case. A rule for one program is for the tool `bash PROGRAM`. */
  tool: string;
  /** Absent when the rule covers every call of the tool. */
  covers?: (realPath: string) => boolean;
  layer: SettingsLayer;
}

const FILE_TOOLS = ["read", "edit", "multiedit", "write"];

/** The permission rules that `host` applies in `dir`. Throws if any of its settings cannot be read. */
export function readHostRules(host: RuleHost, dir: string, launch?: Launch): HostRules {
  const layers = readHostSettings(host, dir, launch);
  const rules = (["deny", "ask", "allow"] as const).flatMap((effect) =>
    layers.flatMap((layer) => ruleTexts(layer, effect).flatMap((text) => parseRule(text, effect, layer, dir))),
  );
  const managedOnly = layers.some(({ settings }) => settings.allowManagedPermissionRulesOnly === true);
  const inForce = ({ effect, layer: { scope } }: ParsedRule): boolean => {
    if (effect !== "allow" || scope === "managed") return true;
    if (managedOnly || scope === "outer") return false;
    return scope !== "project" || host !== "claude-code" || isTrustedByClaude(dir);
  };
  const first = (applies: (rule: ParsedRule) => boolean): Rule | undefined =>
    rules.find((rule) => applies(rule) && inForce(rule));
  const covers = (rule: ParsedRule, file?: string): boolean => !rule.covers || (!!file && rule.covers(file));

  return {
    layers,
    forEdit: (file) => first((rule) => governsEdit(rule, file) && covers(rule, file)),
    forRead: (file) => first((rule) => names(rule, "read") && covers(rule, file)),
    againstProgram: (program) =>
      first((rule) => rule.effect !== "allow" && (names(rule, "bash") || rule.tool === `bash ${program}`)),
    forMcpTool: (name) => {
      const server = name.slice(0, name.lastIndexOf("__"));
      return first((rule) => rule.tool === server || (rule.tool !== "*" && names(rule, name)));
    },
  };
}

function ruleTexts({ settings, source }: SettingsLayer, effect: RuleEffect): string[] {
  const texts = settings.permissions?.[effect] ?? [];
  if (Array.isArray(texts)) return texts.filter((text) => typeof text === "string");
  throw inputError("bad-settings", `${source}: permissions.${effect} must be a list of rules.`);
}

function parseRule(text: string, effect: RuleEffect, layer: SettingsLayer, dir: string): ParsedRule[] {
  const [, name, pattern] = /^\s*([^\s(]+)\s*(?:\((.*)\))?\s*$/s.exec(text) ?? [];
  if (!name) return [];
  const rule = { effect, text, source: layer.source, tool: name.toLowerCase(), layer };
  if (!pattern || pattern === "*") return [rule];
  // `Bash(rm -rf *)` forbids less than `Bash(rm *)`, and says nothing of one file.
  const program = rule.tool === "bash" && /^(\w+)(:\*| ?\*)$/.exec(pattern.trim())?.[1];
  if (program) return [{ ...rule, tool: `bash ${program}` }];
  if (!FILE_TOOLS.includes(rule.tool)) return [];
  return [{ ...rule, covers: pathMatcher(pattern, { dir, anchor: layer.anchor, restricts: effect !== "allow" }) }];
}

function names({ tool, effect }: ParsedRule, name: string): boolean {
  if (!tool.endsWith("*")) return tool === name;
  // A wildcard allows only the tools of one named server.
  return name.startsWith(tool.slice(0, -1)) && (effect !== "allow" || /^mcp__.+__\*$/.test(tool));
}

function governsEdit(rule: ParsedRule, file?: string): boolean {
  if (names(rule, "edit")) return true;
  if (rule.effect === "allow") return false;
  // A failed edit quotes the file, so what may not be read may not be edited.
  if (rule.tool === "read" || rule.covers) return true;
  return rule.tool === "write" && !!file && !existsSync(file);
}

/** Claude Code ignores a repository's own allow rules until the user has trusted the folder. */
function isTrustedByClaude(dir: string): boolean {
  const state = readSettingsFile(path.join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"));
  const projects = state?.projects as Record<string, { hasTrustDialogAccepted?: boolean }> | undefined;
  return projects?.[dir.split(path.sep).join("/")]?.hasTrustDialogAccepted === true;
}
