import type { Change } from "./changes.js";
import { PORTABLE_HOOK, PORTABLE_SERVER } from "./portable.js";
import type { Runtime } from "./runtime.js";
import type { SetupContext } from "./setup.js";

const TIMEOUT_SECONDS = 30;

/** A command line for a POSIX shell, or on Windows for Git Bash and cmd alike. */
export function commandLine(...words: string[]): string {
  const quote = (word: string): string => {
    if (/^[\w@+:./-]+$/.test(word)) return word;
    return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.map((word) => quote(process.platform === "win32" ? word.replaceAll("\\", "/") : word)).join(" ");
}

type Target = Pick<SetupContext, "runtime" | "scope">;

export function serverCommand({ runtime, scope }: Target): { command: string; args: string[] } {
  return scope === "project"
    ? { command: "node", args: ["-e", PORTABLE_SERVER, "mcp", "--hooked"] }
    : { command: runtime.node, args: [runtime.cli, "mcp", "--hooked"] };
}

export function commandHook(
  { runtime, scope }: Target,
  host: string,
): { type: string; command: string; timeout: number } {
  const command =
    scope === "project"
      ? `command -v node >/dev/null || exit 0; exec node -e '${PORTABLE_HOOK}' ${host}`
      : commandLine(runtime.node, runtime.hook, host);
  return { type: "command", command, timeout: TIMEOUT_SECONDS };
}

/** A hook that holds off compactions from this size on. With `exec` its parent is the host, whose flags it must see. */
export function holdingHook(runtime: Runtime, host: string, fromTokens: number): object {
  const command = commandLine("exec", runtime.node, runtime.hook, host, "--hold-from", String(fromTokens));
  return { ...commandHook({ runtime, scope: "local" }, host), command };
}

/** Calls the running server in place of a process. Only the payload's fields that are named get there. */
export function serverHook(host: string, fields: string[]): object {
  const all = ["hook_event_name", "session_id", "transcript_path", "cwd", ...fields];
  const input = { host, ...Object.fromEntries(all.map((field) => [field, `\${${field}}`])) };
  return { type: "mcp_tool", server: "devflow", tool: "hook", input, timeout: TIMEOUT_SECONDS };
}

export function onEvent(event: string, hook: object, tools?: string[]): Change {
  const matcher = tools && { matcher: `^(${tools.join("|")})$` };
  return { kind: "add", at: ["hooks", event], value: { ...matcher, hooks: [hook] } };
}
