import { setTimeout as sleep } from "node:timers/promises";
import type { Tool, ToolResult } from "@devflow/core/tool";
import { shellTool } from "@devflow/rtk-router";
import type { Shell } from "@devflow/workspace";
import { quote } from "shlex";
import * as z from "zod";
import type { CommandResult } from "../state/progress.js";
import { type Shells, tailOf } from "./shells.js";

const POLL_MS = 50;
/** A job has started once it prints what is expected, or else once its output rests. */
const START_MS = { rest: 700, silent: 2000, longest: 6000, expected: 60_000 };
/** Each sandboxed command has process ids of its own, so `kill` reaches a job only by this route. */
const KILL = /^\s*kill\s+(?:-\w+\s+)?%(\d+)\s*(?:(?:;|&&|\n)(.*))?$/s;
/** What a command leaves running ends with it, which is never what a last `&` asks for. */
const LAST_AMPERSAND = /(?<![&\\])&\s*$/;

type Job = Awaited<ReturnType<Shell["jobs"]["start"]>>;

interface Call {
  command: string;
  expect?: string[];
  timeout?: number;
  background?: boolean;
}

interface ShellOptions {
  native?: boolean | undefined;
  /** While true, commands can change nothing. */
  isReadOnly?: (() => boolean) | undefined;
  onResult(result: CommandResult): void;
}

async function outputAtStart(job: Job, { expect = [], timeout }: Call, signal?: AbortSignal): Promise<string> {
  let [output, startedAt, changedAt] = ["", 0, 0];
  for (; !job.result && !signal?.aborted; await sleep(POLL_MS)) {
    const now = await tailOf(job.log).catch(() => undefined);
    if (now === undefined) continue;
    startedAt ||= Date.now();
    if (now !== output) [output, changedAt] = [now, Date.now()];
    const age = Date.now() - startedAt;
    const isUp =
      expect.length > 0
        ? expect.some((term) => now.includes(term)) || age > (timeout ? timeout * 1000 : START_MS.expected)
        : age > START_MS.longest || (now ? Date.now() - changedAt > START_MS.rest : age > START_MS.silent);
    if (isUp) return output;
  }
  await job.stop();
  return tailOf(job.log);
}

/** The router's `shell`, which can also leave a command running for later ones to reach. */
export function shellWithJobs(shells: Shells, { native, isReadOnly, onResult }: ShellOptions): Tool {
  const router = shells.router({
    native,
    onResult,
    spawnOf: (shell) => (isReadOnly?.() ? shell.readOnlySpawn : shell.jobs.spawn),
  });
  const tool = shellTool(router);

  async function start(call: Call, signal?: AbortSignal): Promise<ToolResult> {
    if (isReadOnly?.()) return { text: "Not run: plan mode starts nothing in the background.", isError: true };
    const command = call.command.replace(LAST_AMPERSAND, "");
    const job = await (await shells.open()).jobs.start(command);
    const output = await outputAtStart(job, call, signal);
    const text = await router.fold({ command, output, expect: call.expect, exitCode: job.result?.exitCode });
    const status = job.result
      ? `[exit ${job.result.exitCode}]`
      : `[Running; later commands can reach it${job.isPrivate ? ", but the user's browser cannot" : ""}.\nFor its log: tail ${quote(job.log)}. To stop it: kill %${job.number}]`;
    return { text: `${text.trimEnd()}\n${status}`.trimStart() };
  }

  return {
    ...tool,
    description: `${tool.description} background: for servers.`,
    schema: (tool.schema as z.ZodObject).extend({ background: z.boolean().optional() }),
    async handler(input, context): Promise<ToolResult> {
      const call = { ...(input as Call) };
      const [, number, rest = ""] = KILL.exec(call.command) ?? [];
      if (number) {
        const wasRunning = await (await shells.open()).jobs.stop(Number(number));
        if (!rest.trim()) return { text: wasRunning ? "Stopped." : `Job ${number} is not running.` };
        call.command = rest;
      }
      const inBackground = call.background || LAST_AMPERSAND.test(call.command);
      return inBackground ? start(call, context.signal) : tool.handler(call, context);
    },
  };
}
