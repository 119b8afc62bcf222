import { execFile } from "node:child_process";
import { openBreaker } from "../state/breaker.js";

export interface RtkOptions {
  /** Default: `rtk` on PATH. */
  path?: string;
  timeoutMs?: number;
}

type RtkAnswer = { text: string } | { refusal: string };

interface Rtk {
  /** Filters finished output. */
  pipe(filter: string, input: string): Promise<RtkAnswer>;
  /** The command as rtk would run it. */
  rewrite(command: string, cwd: string): Promise<RtkAnswer>;
  /** Tells the breaker how a rewritten command's output turned out. */
  judgeRewrite(trusted: boolean): void;
}

const TIMEOUT_MS = 2000;
const MAX_ANSWER_BYTES = 4 * 2 ** 20;

interface RtkRequest {
  args: string[];
  input?: string;
  cwd?: string;
  successCodes: number[];
  declineCodes: number[];
}

const withoutRtk = (command: string): string => command.replaceAll(/(^|\s)rtk /g, "$1").trim();

export function openRtk(stateDir: string, { path = "rtk", timeoutMs = TIMEOUT_MS }: RtkOptions = {}): Rtk {
  const breakers = { pipe: openBreaker(stateDir, "rtk-pipe"), rewrite: openBreaker(stateDir, "rtk-rewrite") };

  async function call(mode: keyof typeof breakers, request: RtkRequest): Promise<RtkAnswer> {
    if (!breakers[mode].admits()) return { refusal: "breaker-open" };
    const { PATH, HOME, USERPROFILE, SystemRoot } = process.env;
    const env = { PATH, HOME, USERPROFILE, SystemRoot, RTK_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };
    const options = { cwd: request.cwd, env, timeout: timeoutMs, killSignal: 9, maxBuffer: MAX_ANSWER_BYTES };
    const { code, killed, text } = await new Promise<{ code: unknown; killed?: boolean; text: string }>((resolve) => {
      const child = execFile(path, [mode, ...request.args], options, (error, stdout) =>
        resolve({ code: error ? error.code : 0, killed: error?.killed, text: stdout }),
      );
      // rtk may exit without reading; its exit code tells.
      child.stdin?.on("error", () => {}).end(request.input);
    });
    if (code === "ENOENT") return { refusal: "missing" };
    if (request.successCodes.includes(code as number)) return { text };
    if (request.declineCodes.includes(code as number)) return { refusal: "declined" };
    breakers[mode].fault();
    return { refusal: killed ? "timed-out" : "failed" };
  }

  return {
    async pipe(filter, input): Promise<RtkAnswer> {
      const answer = await call("pipe", { args: ["-f", filter], input, successCodes: [0], declineCodes: [] });
      if ("text" in answer) breakers.pipe.success();
      return answer;
    },

    async rewrite(command, cwd): Promise<RtkAnswer> {
      const answer = await call("rewrite", { args: [command], cwd, successCodes: [0, 3], declineCodes: [1, 2] });
      if (!("text" in answer)) return answer;
      // Anything but putting `rtk` in front changes what runs: `npm run lint` would become `rtk lint`.
      const onlyPrefixed = answer.text.trim() !== command.trim() && withoutRtk(answer.text) === withoutRtk(command);
      return onlyPrefixed ? answer : { refusal: "changes-command" };
    },

    judgeRewrite: (trusted) => (trusted ? breakers.rewrite.success() : breakers.rewrite.fault()),
  };
}
