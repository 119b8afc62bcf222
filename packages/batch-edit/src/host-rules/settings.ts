import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { codeOf, inputError } from "@devflow/core/errors";
import { devflowHome } from "@devflow/core/home";
import { findMainCheckout } from "@devflow/core/project";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { devicePolicies } from "./device-policy.js";
import { flagValues, hostLaunch, type Launch } from "./launch.js";

/** The hosts that have Claude Code's kind of permission rules. */
export const RULE_HOSTS = {
  "claude-code": { folder: ".claude", variable: "CLAUDE_CONFIG_DIR", managed: "ClaudeCode", etc: "claude-code" },
  codebuddy: {
    folder: ".codebuddy",
    variable: "CODEBUDDY_CONFIG_DIR",
    managed: "CodeBuddyCode",
    etc: "codebuddy-code",
  },
} as const;

export type RuleHost = keyof typeof RULE_HOSTS;

export interface HostSettings {
  permissions?: Partial<Record<"allow" | "ask" | "deny", unknown>>;
  [key: string]: unknown;
}

export interface SettingsLayer {
  /** `outer` is a folder above the project, or a flag that could not be read exactly: it may restrict, never allow. */
  scope: "managed" | "flag" | "local" | "project" | "user" | "outer";
  /** A file, or a flag's name. */
  source: string;
  /** Where a rule's `/path` starts. */
  anchor: string;
  settings: HostSettings;
}

/** Every settings file and flag that the host reads in this folder, strongest first. One that cannot be read throws. */
export function readHostSettings(host: RuleHost, dir: string, launch: Launch = hostLaunch()): SettingsLayer[] {
  const { folder, variable } = RULE_HOSTS[host];
  const userDir = process.env[variable] || path.join(homedir(), folder);
  const inFolder = (at: string, local: SettingsLayer["scope"], shared: SettingsLayer["scope"]): SettingsLayer[] => [
    ...fileLayer(local, path.join(at, folder, "settings.local.json"), at),
    ...fileLayer(shared, path.join(at, folder, "settings.json"), at),
  ];
  // Claude Code applies the main checkout's local settings in every worktree.
  const main = host === "claude-code" ? findMainCheckout(dir) : undefined;
  const inMain = main
    ? [dir, main].flatMap((anchor) => fileLayer("outer", path.join(main, folder, "settings.local.json"), anchor))
    : [];
  const session = host === "claude-code" && process.env.CLAUDE_CODE_SESSION_ID;
  return [
    ...[...managedFiles(host), path.join(userDir, "remote-settings.json")].flatMap((file) =>
      fileLayer("managed", file, dir),
    ),
    ...flagLayers(launch, dir),
    ...inFolder(dir, "local", "project"),
    ...fileLayer("user", path.join(userDir, "settings.json"), host === "claude-code" ? userDir : dir),
    ...inMain,
    ...(host === "claude-code" ? devicePolicies() : []).map(
      ({ source, json }): SettingsLayer => ({
        scope: "outer",
        source,
        anchor: dir,
        settings: parseSettings(json, source),
      }),
    ),
    ...(session ? fileLayer("outer", reportedRulesFile(session), dir) : []),
    ...ancestors(dir).flatMap((at) => (at === homedir() ? [] : inFolder(at, "outer", "outer"))),
  ];
}

/** Where DevFlow's mod keeps the deny and ask rules that Claude Code has from no file, such as an MDM profile's. */
export function reportedRulesFile(session: string): string {
  return devflowHome("hooks", "v1", `${encodeURIComponent(session)}.managed-rules.json`);
}

/** A settings file as people save it: with a BOM, comments or trailing commas. Nothing if there is no such file. */
export function readSettingsFile(file: string): Record<string, unknown> | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return parseSettings(new TextDecoder().decode(readFileSync(file)), file);
  } catch (error) {
    if (codeOf(error) === "bad-settings") throw error;
    throw inputError("bad-settings", `Cannot read ${file} (${codeOf(error)}).`, error);
  }
}

export function parseSettings(text: string, source: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw inputError("bad-settings", `${source}:${line}: not valid JSON (${printParseErrorCode(errors[0].error)}).`);
  }
  if (typeof value !== "object" || Array.isArray(value)) {
    throw inputError("bad-settings", `${source} must hold a JSON object.`);
  }
  return value as Record<string, unknown>;
}

function fileLayer(scope: SettingsLayer["scope"], source: string, anchor: string): SettingsLayer[] {
  const settings = readSettingsFile(source);
  return settings ? [{ scope, source, anchor, settings }] : [];
}

function managedFiles(host: RuleHost): string[] {
  const { managed, etc } = RULE_HOSTS[host];
  const byPlatform: Partial<Record<NodeJS.Platform, string>> = {
    darwin: `/Library/Application Support/${managed}`,
    win32: path.join(process.env.ProgramFiles ?? "C:\\Program Files", managed),
  };
  const dir = byPlatform[process.platform] ?? `/etc/${etc}`;
  const dropIns = path.join(dir, "managed-settings.d");
  const names = existsSync(dropIns) ? readdirSync(dropIns).filter((name) => name.endsWith(".json")) : [];
  return [path.join(dir, "managed-settings.json"), ...names.map((name) => path.join(dropIns, name))];
}

function flagLayers(launch: Launch, dir: string): SettingsLayer[] {
  const scope = launch.exact ? "flag" : "outer";
  const rules = (...names: string[]): string[] =>
    flagValues(launch, ...names).flatMap((words) => words.join(" ").match(/[^\s,(]+(\(.*?\)(?=[\s,]|$))?/g) ?? []);
  const permissions = {
    allow: rules("--allowedTools", "--allowed-tools"),
    deny: rules("--disallowedTools", "--disallowed-tools"),
  };
  const given = flagValues(launch, "--settings").flatMap(([first = "", ...rest]): SettingsLayer[] => {
    if (!first.trimStart().startsWith("{")) {
      const file = path.resolve(dir, first);
      return fileLayer(scope, file, path.dirname(file));
    }
    // Without quoting, the JSON runs on into the words after it; the parser stops at the end of the first value.
    const settings = launch.exact ? parseSettings(first, "--settings") : parse([first, ...rest].join(" "));
    return [{ scope, source: "--settings", anchor: dir, settings }];
  });
  return [{ scope, source: "the command line", anchor: dir, settings: { permissions } }, ...given];
}

function ancestors(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [] : [parent, ...ancestors(parent)];
}
