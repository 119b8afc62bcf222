import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { RULE_HOSTS, type RuleHost, readHostSettings, readSettingsFile } from "@devflow/batch-edit/host-rules";
import { findCheckout, findMainCheckout, findProjectRoot } from "@devflow/core/project";
import { fieldsOf, stringOf } from "../payload.js";
import type { ServerCommand } from "../types.js";

/** A JSON file, and the keys that lead to its servers. */
interface ServerList {
  file: string;
  at: string[];
}

/** Where the host keeps the user's own servers: those for this project alone, and those for all. */
export function privateServers(host: RuleHost, root: string): Record<"local" | "user", ServerList> {
  const { folder, variable } = RULE_HOSTS[host];
  const moved = process.env[variable];
  const file = path.join(moved || homedir(), `${folder}.json`);
  const local = (project: string): ServerList => ({
    file,
    at: ["projects", project.split(path.sep).join("/"), "mcpServers"],
  });
  if (host === "claude-code") {
    return { local: local(findMainCheckout(root) ?? findCheckout(root) ?? root), user: { file, at: ["mcpServers"] } };
  }
  // CodeBuddy reads only the first of these that exists.
  const inFolder = (name: string): string => path.join(moved || path.join(homedir(), folder), name);
  const user = [inFolder(".mcp.json"), inFolder("mcp.json"), file].find(existsSync) ?? file;
  return { local: local(root), user: { file: user, at: ["mcpServers"] } };
}

function serverIn({ file, at }: ServerList): ServerCommand | undefined {
  const entry = [...at, "devflow"].reduce((fields, key) => fieldsOf(fields[key]), readSettingsFile(file) ?? {});
  return stringOf(entry.command) ? (entry as unknown as ServerCommand) : undefined;
}

/** DevFlow's server as the host would find it. Any repository can put a command in `.mcp.json`, so that needs approval. */
export function approvedServer(host: RuleHost, dir: string): ServerCommand | undefined {
  const root = findProjectRoot(dir);
  const layers = readHostSettings(host, dir);
  const lists = (key: string, scopes: string[]): boolean =>
    layers.some(({ scope, settings }) => scopes.includes(scope) && [settings[key]].flat().includes("devflow"));
  const isApproved =
    lists("enabledMcpjsonServers", ["local", "flag", "managed"]) &&
    !lists("disabledMcpjsonServers", ["local", "flag", "managed", "project", "user"]);
  const { local, user } = privateServers(host, root);
  const shared = { file: path.join(root, ".mcp.json"), at: ["mcpServers"] };
  return serverIn(local) ?? (isApproved ? serverIn(shared) : undefined) ?? serverIn(user);
}
