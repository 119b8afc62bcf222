// The mod's link to what `devflow init` installed. A plugin from a marketplace has none, and gets no answer.
import type { Engine } from "./api.ts";

/** The user waits for an answer, so a project whose map takes longer goes without. */
const TIMEOUT_MS = 8000;

async function installed($: Engine): Promise<{ command: string[]; notes: string }> {
  return JSON.parse(await $.fs.read(`${$.plugin.root}/installed.json`));
}

export async function askDevflow($: Engine, event: string, fields: object): Promise<string | undefined> {
  const cwd = await $.session.root();
  const stdin = JSON.stringify({ hook_event_name: event, session_id: await $.session.id(), cwd, ...fields });
  try {
    const { exitCode, stdout } = await $.process.run((await installed($)).command, {
      cwd,
      stdin,
      timeoutMs: TIMEOUT_MS,
    });
    return exitCode === 0 && stdout ? stdout : undefined;
  } catch {
    return undefined;
  }
}

async function noteFile($: Engine, agent: string | undefined, name: string): Promise<string> {
  return `${(await installed($)).notes}/${await $.session.id()}-${agent ?? ""}.${name}.json`;
}

export async function readNote<Fact>($: Engine, agent: string | undefined, name: string): Promise<Fact | undefined> {
  try {
    return JSON.parse(await $.fs.read(await noteFile($, agent, name)));
  } catch {
    return undefined;
  }
}

/** Leaves a fact about one agent where DevFlow's hooks look first. Without it they read the host's transcript. */
export async function leaveNote($: Engine, agent: string | undefined, name: string, fact: unknown): Promise<void> {
  try {
    await $.fs.write(await noteFile($, agent, name), JSON.stringify(fact));
  } catch {
    // The transcript is still there.
  }
}
