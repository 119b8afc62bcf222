// Settings that an administrator gives Claude Code through the system: an MDM profile, or the Windows registry.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { inputError } from "@devflow/core/errors";

const PROFILES = "/Library/Managed Preferences";

function fromProfile(source: string): { source: string; json: string }[] {
  if (!existsSync(source)) return [];
  const { status, stdout } = spawnSync("/usr/bin/plutil", ["-convert", "json", "-o", "-", source], {
    encoding: "utf8",
  });
  if (status !== 0) throw inputError("bad-settings", `Cannot read ${source}.`);
  return [{ source, json: stdout }];
}

function fromRegistry(source: string): { source: string; json: string }[] {
  // By its full path, as Windows would look in the project first.
  const program = `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\reg.exe`;
  const { error, stdout } = spawnSync(program, ["query", source, "/v", "Settings"], { encoding: "utf8" });
  if (error) throw inputError("bad-settings", `Cannot read ${source}.`, error);
  const json = /\sREG_(?:EXPAND_)?SZ\s(.*)/s.exec(stdout)?.[1];
  return json ? [{ source, json }] : [];
}

/** Each as JSON. One that is there but cannot be read throws. */
export function devicePolicies(platform: NodeJS.Platform = process.platform): { source: string; json: string }[] {
  if (platform === "win32")
    return ["HKLM", "HKCU"].flatMap((hive) => fromRegistry(`${hive}\\SOFTWARE\\Policies\\ClaudeCode`));
  const folders = platform === "darwin" ? [`${PROFILES}/${userInfo().username}`, PROFILES] : [];
  return folders.flatMap((folder) => fromProfile(`${folder}/com.anthropic.claudecode.plist`));
}
