import { readFileSync } from "node:fs";
import path from "node:path";
import { DEVFLOW_BIN } from "@devflow/testkit/cli";
import { scratchDir } from "@devflow/testkit/scratch";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";

export const hasTmux = !(await execa("tmux", ["-V"], { reject: false })).failed;

/** The CLI in a real terminal, on a tmux server of its own. The shell around it says how it left the terminal. */
export async function inTerminal(args, { repo, env }, { columns = 120, rows = 40 } = {}) {
  const dir = scratchDir();
  const [socket, log] = [path.join(dir, "s"), path.join(dir, "bytes")];
  const tmux = (words, input?) =>
    execa("tmux", ["-u", "-S", socket, "-f", "/dev/null", ...words], {
      env: { ...env, LC_ALL: "C.UTF-8", NO_COLOR: undefined, FORCE_COLOR: undefined, CI: undefined },
      input,
      reject: false,
    });
  const shell = `"$@"; echo "Exit $?, $(stty -a | grep -o -- '-*icanon')"; read -r _`;
  const size = ["-x", String(columns), "-y", String(rows)];
  const program = ["sh", "-c", shell, "sh", process.execPath, DEVFLOW_BIN, ...args];
  await tmux(["new-session", "-d", ...size, "-c", repo, ...program, ";", "pipe-pane", `cat > '${log}'`]);
  onTestFinished(() => void tmux(["kill-server"]));
  const screen = async () => (await tmux(["capture-pane", "-p", "-S", "-"])).stdout;
  const poll = () => expect.poll(screen, { timeout: 60_000, interval: 100 });
  const bytes = () => readFileSync(log, "utf8");
  return {
    tmux,
    screen,
    bytes,
    keys: (...keys) => tmux(["send-keys", ...keys]),
    enter: (line) => tmux(["send-keys", "-l", line, ";", "send-keys", "Enter"]),
    paste: (text) => tmux(["load-buffer", "-", ";", "paste-buffer", "-p"], text),
    shows: (pattern) => poll().toMatch(pattern),
    lacks: (pattern) => poll().not.toMatch(pattern),
    /** The library ends each line with a sequence that holds the bell's byte too. */
    bells: () => bytes().replaceAll("]8;;\u0007", "").split("\u0007").length - 1,
  };
}
