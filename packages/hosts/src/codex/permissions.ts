import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isInside, resolveLinks } from "@devflow/core/paths";
import { isCodexCall, SANDBOX_STATE } from "@devflow/mcp-server";
import picomatch from "picomatch";
import * as z from "zod";
import type { ServerCall } from "../host.js";

const Target = z.discriminatedUnion("type", [
  z.object({ type: z.literal("path"), path: z.string() }),
  z.object({ type: z.literal("glob_pattern"), pattern: z.string() }),
  z.object({ type: z.literal("special"), value: z.object({ kind: z.string(), subpath: z.string().nullish() }) }),
]);
const Entry = z.object({ path: Target, access: z.string() });
const FileSystem = z.discriminatedUnion("type", [
  z.object({ type: z.literal("unrestricted") }),
  z.object({ type: z.literal("restricted"), entries: z.array(Entry) }),
]);
const SandboxState = z.object({
  sandboxCwd: z.string(),
  permissionProfile: z.discriminatedUnion("type", [
    // An external sandbox holds Codex as a whole, and its servers with it.
    z.object({ type: z.enum(["disabled", "external"]) }),
    z.object({ type: z.literal("managed"), file_system: FileSystem }),
  ]),
});

interface Rule {
  /** A real path. For a glob, the folder in which it starts. */
  base: string;
  isGlob: boolean;
  isReadable: boolean;
}

/** Codex confines its own tools with a sandbox, which an MCP server is outside of. */
export function whyRefuse({ meta, folders, pluginEffect = "read" }: ServerCall): string | undefined {
  if (!isCodexCall(meta)) return undefined;
  const state = meta[SANDBOX_STATE];
  const escapes = pluginEffect !== "read" && SandboxState.safeParse(state).data?.permissionProfile.type === "managed";
  return escapes ? "Codex's sandbox cannot hold a plugin" : whyCodexMayNotRead(state, folders);
}

/**
 * Why a server may not show Codex the files in `folders`, given the sandbox state that came with the call. That holds
 * the profile in force, wherever it was defined. Whatever is in doubt counts as hidden.
 */
export function whyCodexMayNotRead(state: unknown, folders: string[]): string | undefined {
  const { data } = SandboxState.safeParse(state);
  if (!data) return "Codex sent no permission profile that DevFlow understands";
  const { permissionProfile: profile, sandboxCwd } = data;
  if (profile.type !== "managed" || profile.file_system.type === "unrestricted") return undefined;
  const rules = profile.file_system.entries.flatMap((entry) => rulesOf(entry, localPath(sandboxCwd)));
  const isHidden = folders.some((folder) => hides(rules, resolveLinks(path.resolve(folder))));
  return isHidden ? "Codex's permission profile hides files here" : undefined;
}

/** The narrowest rule on a path holds, and a path with none is hidden. */
function hides(rules: Rule[], folder: string): boolean {
  const above = rules.filter(({ base, isGlob }) => !isGlob && isInside(base, folder));
  const narrowest = above.filter(({ base }) => above.every((other) => isInside(other.base, base)));
  const within = rules.filter(({ base, isGlob }) => isInside(folder, base) || (isGlob && isInside(base, folder)));
  return narrowest.length === 0 || [...narrowest, ...within].some(({ isReadable }) => !isReadable);
}

function rulesOf({ path: target, access }: z.infer<typeof Entry>, cwd: string): Rule[] {
  const isReadable = access === "read" || access === "write";
  const at = (base: string, isGlob = false): Rule[] => [
    { base: resolveLinks(path.resolve(cwd, base)), isGlob, isReadable },
  ];
  if (target.type === "path") return at(localPath(target.path));
  if (target.type === "glob_pattern") return at(picomatch.scan(target.pattern.replaceAll(path.sep, "/")).base, true);
  const places: Record<string, string | undefined> = {
    root: path.parse(cwd).root,
    project_roots: cwd,
    slash_tmp: "/tmp",
    // Without the variable, Codex grants no such folder.
    tmpdir: isReadable ? process.env.TMPDIR : tmpdir(),
  };
  const place = places[target.value.kind];
  if (place) return at(path.resolve(place, target.value.subpath ?? "."));
  // A place that is not known grants nothing, and may deny anything.
  return isReadable ? [] : at(path.parse(cwd).root, true);
}

const localPath = (location: string): string => (location.startsWith("file:") ? fileURLToPath(location) : location);
